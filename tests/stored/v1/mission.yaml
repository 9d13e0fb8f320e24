name: Every key
world: world.yaml
start: A
heading: south
robot: {forward: 1.0, backward: 1.5, turn: 0.5, sensor_range: 3, radius: 0.25}
order: any
end: Lift
deliveries:
  - Ward 1
  - [10, 1]
  - {to: Ward 2, item: Insulin, from: Lab, deadline: 20, priority: 2, handover: 3}
closures:
  - {at: [2, 5], until: 25}
  - {at: [5, 1], from: 10, size: [2, 1]}
people:
  - {route: [[10, 2], {metres: [-3.4, 4.9]}], pace: 2}
battery: {capacity: 90, chargers: [Dock], charge_rate: 4}
clearance: 0.5
