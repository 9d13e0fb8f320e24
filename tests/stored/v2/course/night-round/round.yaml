name: Night round
world:
  grid: |
    ############
    #A...#....B#
    #....#.....#
    ###.####+###
    #..........#
    ##.######.##
    #....#.....#
    #D...#....C#
    ############
  stations: {Pharmacy: A, Ward 1: B, Ward 2: C, Ward 3: D}
start: Pharmacy
deliveries: [Ward 1, Ward 2, Ward 3]
