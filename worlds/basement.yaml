# A maze of stores, where heading straight for the goal leads into dead ends.
name: Basement
grid: |
  ############
  #..........#
  #.########.#
  #.#C.....#.#
  #.######.#.#
  #..A.....#B#
  ##.#######.#
  #..#...#D#.#
  #....#.....#
  ############
stations:
  Lift: A
  Laundry: B
  Archive: C
  Stores: D
