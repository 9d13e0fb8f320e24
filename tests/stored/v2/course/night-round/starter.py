# The night round: deliver everything, and never drive backward.

from labrider.student import map, robot

print("The first stop is on", map.finishX, map.finishY)
print("The robot is on", robot.posX, robot.posY)
