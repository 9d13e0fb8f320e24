"""Random mazes, and the ways that people write them down."""

import random

import numpy as np


def random_maze(seed, across=6, up=5, gaps=False):
    """A perfect maze of 2n + 1 tiles a side, True for wall, indexed [row, column] from the top."""
    dice, walls = random.Random(seed), np.ones((2 * up + 1, 2 * across + 1), bool)
    trail, walls[1, 1] = [(1, 1)], False
    while trail:
        row, column = trail[-1]
        near = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
        new = [(r, c) for r, c in near if 0 < r < 2 * up and 0 < c < 2 * across and walls[r, c]]
        if not new:
            trail.pop()
            continue
        r, c = dice.choice(new)
        walls[r, c] = walls[(r + row) // 2, (c + column) // 2] = False
        trail.append((r, c))
    if gaps:
        walls[0, 1] = walls[-1, -2] = False
    return walls


def as_rows(walls, wall="#", floor="."):
    return tuple("".join(wall if cell else floor for cell in row) for row in walls)


def as_drawing(walls, post="+", width=3):
    lines = []
    for index, row in enumerate(walls):
        odd, even = (" ", "|") if index % 2 else ("-", post)
        marks = ((odd * width, even)[i % 2 == 0] for i in range(len(row)))
        lines.append("".join(m if w else " " * len(m) for m, w in zip(marks, row, strict=True)))
    return "\n".join(line.rstrip() for line in lines) + "\n"


def as_num(walls):
    lines = []
    for x, y in np.ndindex(walls.shape[1] // 2, walls.shape[0] // 2):
        r, c = len(walls) - 2 - 2 * y, 2 * x + 1
        sides = walls[r - 1, c], walls[r, c + 1], walls[r + 1, c], walls[r, c - 1]
        lines.append(" ".join(str(int(number)) for number in (x, y, *sides)))
    return "\n".join(lines) + "\n"
