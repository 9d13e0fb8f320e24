# Your robot. The lesson builds it, one step at a time.
#   labrider run -c FILE          runs it
#   labrider check lesson FILE    says which checkpoints pass
#
# robot.move_forward()   robot.move_backward()
# robot.turn_left()      robot.turn_right()
# robot.front  .left  .right  .center    tile values
# robot.is_arrived()     has it reached the finish?
# robot.is_ok()          is there more to deliver?
#
# map.width  map.height  (0, 0) is the bottom left
# map.startX  map.startY  map.finishX  map.finishY
# map.blocked(x, y)      is that tile a wall?
# map.value[x, y]        your own number for that tile

from labrider.student import map, robot

print("The robot is on", robot.posX, robot.posY)
print("The finish is on", map.finishX, map.finishY)

# 1. Give every wall -1, and every other tile 0.
# 2. Put 1 on the finish.
# 3. Put 2 on the free tiles beside the finish.
# 4. Keep numbering outward, as far as the start.
# 5. Drive downhill to the finish.
# 6. Fill and drive again for every leg.
