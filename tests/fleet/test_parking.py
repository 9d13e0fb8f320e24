import math
from itertools import combinations

import numpy as np
import pytest

from labrider.errors import InputError
from labrider.planning import Grid
from labrider.planning.flood import regions
from labrider.planning.parking import choose_starts


@pytest.mark.parametrize("radius", [0.25, 0.5, 0.8, 1.5])
def test_starts_keep_apart_and_leave_every_way_open(radius):
    walls = np.zeros((40, 30), bool)
    walls[20] = True
    walls[20, 14] = False  # the one doorway, which is also the start
    stations = [(19, 14), (22, 15)]
    starts = choose_starts(Grid(walls), (20, 14), 6, radius, stations)

    apart = max(2 * radius, 1)
    assert len(starts) == 6
    assert all(math.dist(a, b) >= apart for a, b in combinations(starts, 2))
    assert all(math.dist(a, b) >= apart for a in starts for b in stations)
    assert max(math.dist(start, (20, 14)) for start in starts) < 6 * apart
    for x, y in starts:
        walls |= np.hypot(*(np.indices(walls.shape).T - (x, y)).T) < apart
    assert regions(walls).max() == 1


def test_a_corridor_is_used_only_when_there_is_nothing_else():
    grid = Grid(["......", "###.##"])
    assert choose_starts(grid, (0, 2), 2, 0.25, [(0, 5)]) == [(0, 0), (1, 3)]
    assert len(set(choose_starts(grid, (0, 2), 7, 0.25, [(0, 5)]))) == 7
    with pytest.raises(InputError, match="room for 7"):
        choose_starts(grid, (0, 2), 8, 0.25)
