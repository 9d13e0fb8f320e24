# Slow floors: finish the function below.
#   labrider check search FILE                  tries it
#   labrider plan carpets --algorithm FILE      draws it


def search(start, goal, neighbours):
    """A cheapest route from start to goal, or None.

    A cell is (x, y). A route is a list of cells, with
    both ends. neighbours(cell) gives [(cell, cost), ...]
    for the free cells on its four sides. Every cost is 1
    or more.
    """
    # 1. Spread out from the start, as far as the goal.
    # 2. Remember the way, and return it.
    # 3. Take the cheapest cell first.
    # 4. Add an estimate of the cost that is left.
    return
