# A ROS map, places in metres, and clearance from walls. Compare flood with fastest.
name: Scanned ward
world: scanned-ward
start: {metres: [-6.5, 3.0]}
robot: {radius: 0.25}
clearance: 0.7
deliveries:
  - {to: {metres: [5.5, 2.2]}, item: Insulin}
  - {to: {metres: [-2.0, -2.4]}, item: Linen}
  - {to: {metres: [6.0, -3.0]}, item: Samples}
