# An open hall with pillars, where many routes are equally short.
name: Atrium
grid: |
  ############
  #C....#...B#
  #..#.....#.#
  #......#...#
  #...#......#
  #.#....#.#.#
  #....#.....#
  #..#....#..#
  #A....#...D#
  ############
stations:
  Entrance: A
  Lifts: B
  Cafe: C
  Reception: D
