title: A* exercise
about: Write A* for a grid of walls and floor.
writes: planner
function: astar
file: astar.py
