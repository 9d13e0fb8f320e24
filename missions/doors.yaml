# Doors and a spill, which the robot learns of only by sight. It must replan, and wait.
name: Shut doors
world: wards
start: Pharmacy
deliveries: [Ward 1, Ward 2, Lab]
closures:
  - {at: [2, 5], until: 30}             # the side door of Ward 1
  - {at: [8, 8], from: 5, until: 60}    # a spill in the north corridor
  - {at: Lab, from: 20, until: 75}      # the lab is being cleaned
