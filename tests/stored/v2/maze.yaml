thin_walls: true
grid: |
  #####
  #A#B#
  #.#.#
  #...#
  #####
