# Three robots share one-lane corridors, and requests come as the morning goes on.
name: Morning rush
world: wards
clock: "08:00"
robots: [Pharmacy, Lab, Dock]
robot: {capacity: 2}
deliveries:
  - {item: Insulin, from: Pharmacy, to: Ward 2, ready: "08:00:00", within: 45, handover: 4}
  - {item: Results, from: Lab, to: Ward 1, ready: "08:00:00", within: 60, handover: 4}
  - {item: Gowns, from: Dock, to: Theatre, ready: "08:00:05", within: 90, handover: 4}
  - {item: Blood, from: Ward 1, to: Lab, ready: "08:00:15", within: 40, priority: 5, loading: 4}
  - {item: Saline, from: Pharmacy, to: Theatre, ready: "08:00:20", within: 90, handover: 4}
  - {item: Swabs, from: Ward 2, to: Lab, ready: "08:00:30", within: 60, loading: 4}
  - {item: Linen, from: Dock, to: Ward 2, ready: "08:00:35", within: 90, handover: 4}
  - {item: Biopsy, from: Theatre, to: Lab, ready: "08:00:50", within: 40, priority: 5, loading: 4}
  - {item: Heparin, from: Pharmacy, to: Ward 1, ready: "08:00:55", within: 60, handover: 4}
