# The floor scrubber: drive over every tile, and then to the dock.

from labrider.student import map, robot

clean = {(robot.posX, robot.posY)}
print("The dock is on", map.finishX, map.finishY)
