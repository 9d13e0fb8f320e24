# An exercise. To make another, copy this folder and add it to course.yaml.
title: The night round
about: Deliver to every ward without waking anybody.
writes: controller    # or planner, search or dispatcher
missions: [round.yaml]        # files in this folder, or bundled names
hidden:                       # generated missions, which students cannot see before grading
  count: 4
  size: 16x12
  doors: true
  #people: 2
  #closures: 1
  #known: false               # the robot has to discover the walls
marks:                        # scaled to 100
  deliveries: 50
  never_reverses: 20          # a check in checks.py
  time:                       # or moves, turns, lateness, safety_stops, turnaround
    points: 30
    reference: solution       # or a number, best, or a built-in such as fastest
    slack: 20%                # this much more than the reference still earns everything
    half: 50%                 # and each further 50% halves the points
