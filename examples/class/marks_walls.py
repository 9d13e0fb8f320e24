"""A sample submission that stops after checkpoint 2."""

from labrider.student import map

for x in range(map.width):
    for y in range(map.height):
        if map.blocked(x, y):
            map.value[x, y] = -1
map.value[map.finishX, map.finishY] = 1
