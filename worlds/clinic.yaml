# Four rooms off one corridor, and a lab with a single way in.
name: Clinic
grid: |
  ############
  #A..#...B..#
  #...#.#.#..#
  ##.##.####.#
  #..........#
  #.##.#####.#
  #.#...#....#
  #.#.D.#C#..#
  #.....###..#
  ############
stations:
  Pharmacy: A
  Ward: B
  Lab: C
  Reception: D
