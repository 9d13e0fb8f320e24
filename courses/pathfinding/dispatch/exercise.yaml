title: Run the fleet
about: Give requests to three robots, with deadlines, room for two items, and batteries.
writes: dispatcher
file: my_dispatcher.py
missions: [rushes]
hidden: {count: 5, generator: shift}
practice: 2
marks:
  deliveries: 45
  turnaround: {points: 35, reference: solution, slack: 2%, half: 40%}
  lateness: {points: 20, reference: solution, slack: 60, half: 500}
