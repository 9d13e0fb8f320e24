# Slow tiles: a carpeted short cut, and a longer way on hard floor.
name: Carpets
grid: |
  ############
  #..........#
  #.########.#
  #A.444444.B#
  #.###22###.#
  #.#..22..#.#
  #.#.D22..#.#
  #.########.#
  #.......C..#
  ############
stations:
  Pharmacy: A
  Day room: B
  Kitchen: C
  Lounge: D
