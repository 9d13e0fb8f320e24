name: Every key of a day
world: world.yaml
clock: "07:00"
robots: [Pharmacy, {floor: First, at: C}]
robot: {capacity: 2}
deliveries: requests.csv
demand:
  - {from: [Ward 1, Ward 2], to: Lab, item: Swab, per_hour: 90, within: 300, loading: 2}
duration: 120
seed: 4
closures:
  - {at: {floor: First, at: [3, 2]}, from: "07:00:05", until: "07:01"}
people:
  - {route: [Theatre, Lab]}
battery: {capacity: 150, chargers: [Dock]}
