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
    Pharmacy: H
    Lab: D
    Ward 1: A
    Ward 2: G
    Ward 3: F
    Ward 4: E
    Ward 5: B
    Ward 6: C
    Dock 1: X
    Dock 2: Y
deliveries:
  - {item: Blood, from: Ward 2, to: Lab, ready: 1, within: 150, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 4, to: Lab, ready: 34, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 1, ready: 43, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 3, to: Ward 6, ready: 62, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 3, ready: 77, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 3, ready: 97, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 1, to: Lab, ready: 125, within: 150, loading: 5, handover: 5}
  - {item: Blood, from: Ward 5, to: Lab, ready: 143, within: 150, loading: 5, handover: 5}
  - {item: Notes, from: Ward 6, to: Ward 5, ready: 154, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 2, to: Lab, ready: 184, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 2, to: Lab, ready: 198, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 2, to: Ward 3, ready: 210, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 1, to: Lab, ready: 234, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 5, to: Lab, ready: 246, within: 150, loading: 5, handover: 5}
  - {item: Notes, from: Ward 2, to: Ward 1, ready: 267, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 5, ready: 294, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 5, to: Lab, ready: 909, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 2, ready: 919, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 3, to: Ward 6, ready: 948, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 4, to: Lab, ready: 965, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 1, ready: 975, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 5, to: Lab, ready: 998, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 1014, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 1048, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 2, to: Ward 3, ready: 1059, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 2, to: Ward 4, ready: 1082, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 5, to: Lab, ready: 1101, within: 150, loading: 5, handover: 5}
  - {item: Blood, from: Ward 6, to: Lab, ready: 1110, within: 150, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 3, to: Lab, ready: 1141, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 4, to: Lab, ready: 1148, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 3, to: Ward 6, ready: 1164, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 1, to: Lab, ready: 1185, within: 150, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 6, to: Lab, ready: 1803, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 4, to: Lab, ready: 1826, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 1, ready: 1848, within: 600, loading: 5, handover: 5}
  - {item: Blood, from: Ward 1, to: Lab, ready: 1871, within: 150, loading: 5, handover: 5}
  - {item: Blood, from: Ward 2, to: Lab, ready: 1883, within: 150, loading: 5, handover: 5}
  - {item: Blood, from: Ward 6, to: Lab, ready: 1901, within: 150, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 3, ready: 1917, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 2, to: Lab, ready: 1944, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 1, to: Ward 6, ready: 1961, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 4, to: Ward 5, ready: 1973, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 4, to: Lab, ready: 1996, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 5, to: Ward 1, ready: 2007, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 5, ready: 2029, within: 600, loading: 5, handover: 5}
  - {item: Swabs, from: Ward 3, to: Lab, ready: 2048, within: 600, loading: 5, handover: 5}
  - {item: Medicine, from: Pharmacy, to: Ward 4, ready: 2071, within: 600, loading: 5, handover: 5}
  - {item: Notes, from: Ward 5, to: Ward 1, ready: 2086, within: 600, loading: 5, handover: 5}
