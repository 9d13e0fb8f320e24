name: Ward 5
world:
  grid: |
    ##########
    #A..#....#
    #...#.##.#
    #........#
    #.##...###
    #.......B#
    ##########
  stations: {Dock: B}
start: A
deliveries: [Dock]
