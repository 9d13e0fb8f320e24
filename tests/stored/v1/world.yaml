# Format version 1. Never edit this folder: every release must open it.
version: 1
name: Wards
grid: |
  ############
  #A........B#
  #.###+####.#
  #.#...#..#.#
  #.+.C.#.D+.#
  #.#...#..#.#
  #.#####+##.#
  #..........#
  #E..22....F#
  ############
stations:
  Pharmacy: A
  Lab: B
  Ward 1: C
  Ward 2: D
  Dock: E
  Theatre: F
  Lift: [1, 2]
tile: 1.0
origin: [-3.5, 2, 0.5]
