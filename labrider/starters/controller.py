# Your robot. The lesson takes you through it, one checkpoint at a time.
#
#   labrider run -c FILE          runs this file and shows what happened
#   labrider check lesson FILE    says which checkpoints pass
#
# robot.move_forward()  robot.move_backward()
# robot.turn_left()     robot.turn_right()
# robot.front  robot.left  robot.right  robot.center    the values round the robot
# robot.is_arrived()    has it reached the finish?
# robot.is_ok()         is there more to deliver?
#
# map.width   map.height                (0, 0) is the bottom left
# map.startX  map.startY   map.finishX  map.finishY
# map.blocked(x, y)                     is that tile a wall?
# map.value[x, y]                       your own number for that tile

from labrider.student import map, robot

print("The robot is on", robot.posX, robot.posY)
print("The finish is on", map.finishX, map.finishY)

# Checkpoint 1: give every wall the value -1, and every other tile 0.

# Checkpoint 2: put 1 on the finish.

# Checkpoint 3: put 2 on the free tiles beside the finish.

# Checkpoint 4: keep numbering outward until the start has a number.

# Checkpoint 5: drive downhill to the finish.

# Checkpoint 6: fill and drive again for every leg.
