# A ring of corridors round two wards, with doors.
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
