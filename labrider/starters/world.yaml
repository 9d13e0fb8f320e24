# A LabRider world. North is at the top, and the tile (0, 0) is at the bottom left.
#   #  a wall      .  floor      +  a door
#   a letter is a station; 2 to 9 is a slow tile, which takes that many times as long to enter
# Try it with: labrider plan THIS_FILE --from A --to B
name: My ward
grid: |
  ############
  #A...#....B#
  #....#.....#
  ###.####+###
  #..........#
  #...3333...#
  ##.######.##
  #....#.....#
  #D...#....C#
  ############
stations:             # a name for a letter, or for a tile such as [1, 5]
  Pharmacy: A
  Ward: B
  Lab: C
  Reception: D
tile: 1.0             # a tile's side, in metres
