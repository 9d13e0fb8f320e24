# Three robots with small batteries, and three rushes of requests with a lull after each.
name: Three rushes
clock: "08:00"
robots: [[10, 9], [12, 9], [14, 9]]
robot: {forward: 2, backward: 4, turn: 1, capacity: 2}
battery: {capacity: 700, chargers: [Dock 1, Dock 2], charge_rate: 4}
world:
  name: The ring
  grid: |
    ########################
    #....#.....#.....#.....#
    #.A..#..B..#..C..#..D..#
    #....#.....#.....#.....#
    ##..###...###...###...##
    #......................#
    #......................#
    #..######......######..#
    #..######.X..Y.######..#
    #..##################..#
    #......................#
    #......................#
    ##..###...###...###...##
    #....#.....#.....#.....#
    #.E..#..F..#..G..#..H..#
    #....#.....#.....#.....#
    ########################
  stations:
    Pharmacy: G
    Lab: D
    Ward 1: B
    Ward 2: A
    Ward 3: F
    Ward 4: H
    Ward 5: E
    Ward 6: C
    Dock 1: X
    Dock 2: Y
deliveries:
  - {item: Blood, from: Ward 2, to: Lab, ready: 11, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 25, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 4, to: Lab, ready: 41, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 5, to: Ward 2, ready: 58, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 5, to: Lab, ready: 88, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 3, to: Ward 1, ready: 101, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 5, to: Ward 3, ready: 123, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 6, to: Ward 3, ready: 139, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 3, to: Lab, ready: 157, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 2, ready: 183, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 6, to: Lab, ready: 190, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 6, to: Lab, ready: 213, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 1, ready: 237, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 1, to: Lab, ready: 250, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 3, ready: 268, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 2, to: Lab, ready: 296, within: 150, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 1, to: Lab, ready: 909, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 6, to: Ward 4, ready: 931, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 952, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 956, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 1, to: Ward 3, ready: 991, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 6, to: Lab, ready: 996, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 1013, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 6, to: Lab, ready: 1045, within: 150, loading: 5, handover: 5}
  - {item: Notes, from: Ward 1, to: Ward 4, ready: 1063, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 2, to: Lab, ready: 1082, within: 150, loading: 5, handover: 5}
  - {item: Blood, from: Ward 6, to: Lab, ready: 1104, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 1109, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 3, to: Lab, ready: 1127, within: 150, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 2, to: Lab, ready: 1159, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 4, to: Lab, ready: 1162, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 2, to: Ward 6, ready: 1190, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 1, to: Lab, ready: 1816, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 6, to: Lab, ready: 1825, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 1, ready: 1839, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 3, to: Ward 6, ready: 1873, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 5, ready: 1884, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 5, to: Ward 2, ready: 1900, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 1, to: Lab, ready: 1926, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 4, to: Lab, ready: 1933, within: 150, loading: 5, handover: 5}
  - {item: Notes, from: Ward 5, to: Ward 4, ready: 1960, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 3, to: Lab, ready: 1984, within: 150, loading: 5, handover: 5}
  - {item: Blood, from: Ward 5, to: Lab, ready: 1995, within: 150, loading: 5, handover: 5}
  - {item: Notes, from: Ward 5, to: Ward 4, ready: 2010, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 3, ready: 2038, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 5, to: Lab, ready: 2043, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 6, ready: 2076, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 4, to: Lab, ready: 2098, within: 600, loading: 5, handover: 5}
