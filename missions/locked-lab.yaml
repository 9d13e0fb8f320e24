# No floor plan, and two shut doors. There is a way round the first, and none round the second.
name: The locked lab
known: false
start: Reception
deliveries: [Ward, Pharmacy, Lab]
closures:
  - {at: [8, 2], until: 200}
  - {at: [12, 6], until: 90}    # the lab's only door
world:
  name: East wing
  grid: |
    #################
    #...#...#...#...#
    #.C.........+.D.#
    #...#...#...#...#
    ##.###.###.######
    #...#...#.......#
    #.A.....+.....B.#
    #...#...#.......#
    #################
  stations:
    Reception: A
    Ward: B
    Pharmacy: C
    Lab: D
