# People walk the corridors. The robot waits for them or goes round.
name: Visiting hour
world: wards
start: Pharmacy
deliveries: [Lab, Theatre, Dock]
people:
  - {route: [Lab, [3, 8]], pace: 2}
  - {route: [Dock, Theatre], pace: 1.5}
  - {route: [[1, 2], [10, 2]], pace: 3}
