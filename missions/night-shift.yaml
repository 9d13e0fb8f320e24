# Everything at once: doors, a spill, people, deadlines, a free order and a battery.
name: Night shift
world: wards
start: Pharmacy
order: any
end: Dock
deliveries:
  - {to: Ward 1, item: Insulin, deadline: 20, priority: 3, handover: 2}
  - {to: Theatre, item: Blood, from: Lab, deadline: 80, priority: 5, handover: 2}
  - {to: Ward 2, item: Linen, handover: 3}
closures:
  - {at: [2, 5], until: 25}
  - {at: [10, 4], from: 10, until: 60}
people:
  - {route: [[10, 2], [1, 2]], pace: 2}
  - {route: [Lab, [4, 8]], pace: 3}
battery: {capacity: 60, chargers: [Dock, Pharmacy]}
clearance: 0.6    # fastest gives up a few seconds to keep off the walls
