name: Tower
floors:
  Ground: ../v1/world.yaml
  First:
    grid: |
      L..+.B
      ..2#..
      C.....
    stations: {Lift 1: L, Ward 3: B}
stations:
  Lift G: {floor: Ground, at: [1, 2]}
lifts:
  - {at: [Lift G, Lift 1], doors: 5, per_floor: 3, wait: 4}
