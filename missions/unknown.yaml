# The robot has no floor plan. It learns the walls by sight, and replans as it finds them.
name: No floor plan
known: false
start: Reception
deliveries: [Lab, Ward, Reception]
world:
  name: New wing
  grid: |
    ####################
    #.....#......#.....#
    #.B...+......+..C..#
    #.....#.####.#.....#
    #######.#....#######
    #.......#.####.....#
    #.#######....#.....#
    #.#........#.#.###.#
    #.####.#####.#...#.#
    #.A........#####.#.#
    #................#.#
    ####################
  stations:
    Reception: A
    Ward: B
    Lab: C
