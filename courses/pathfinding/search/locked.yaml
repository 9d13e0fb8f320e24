name: A locked room
world:
  grid: |
    ############
    #......#...#
    #..22..#.B.#
    #A.22..#...#
    #......#####
    #..........#
    ############
start: A
deliveries: [B]
