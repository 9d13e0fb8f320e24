title: No floor plan
about: Explore unknown walls, wait at shut doors, and let people pass.
writes: controller
file: my_explorer.py
missions: [unknown, locked-lab, visitors]
hidden:
  - {count: 2, generator: empty_wing}
  - {count: 4, generator: busy_wing}
  - {count: 1, generator: locked_wing}
practice: 3
standard_checks: false
marks:
  # A safety stop halves all three parts, so no time that it saves can make up for it.
  deliveries: 50
  safety-stops: {points: 15, reference: 0, half: 1}
  time: {points: 35, reference: solution, slack: 10%, half: 50%, times: safety-stops}
