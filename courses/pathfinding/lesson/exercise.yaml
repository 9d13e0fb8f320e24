title: Robot lesson
about: Number the floor with a flood fill, and drive the robot downhill.
writes: controller
file: my_robot.py
missions: [clinic]
hidden: 5
standard_checks: false
options:
  mark_by: [moves, time]
  sensor_free: [false, true]
marks:
  checkpoints: 30
  deliveries: 40
  route: 30
