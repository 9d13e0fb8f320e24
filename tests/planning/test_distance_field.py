"""DistanceField, against a fresh fill after every change."""

from itertools import pairwise

import numpy as np
import pytest

from labrider import DistanceField, LabRiderError, flood_fill
from labrider.planning import distance_field


def fresh_fill(walls, finish):
    return -walls.astype(int) if walls[finish] else flood_fill(walls, finish)


def check_random_changes(seed, largest):
    rng = np.random.default_rng(seed)
    shape, density = rng.integers(1, largest, 2), rng.choice([0.05, 0.25, 0.4])

    def cells(count):
        return [tuple(cell) for cell in rng.integers(0, shape, (count, 2)).tolist()]

    walls, (finish,) = rng.random(shape) < density, cells(1)
    field, before = DistanceField(walls, finish), fresh_fill(walls, finish)
    np.testing.assert_array_equal(field.values, before)
    for _ in range(30):
        count = rng.choice([1, 3, 20])
        blocked, freed = cells(rng.binomial(count, density)), cells(rng.binomial(count, 0.6))
        for cell in blocked:
            walls[cell] = True
        for cell in freed:
            walls[cell] = False
        changed, expected = field.update(blocked, freed), fresh_fill(walls, finish)
        np.testing.assert_array_equal(field.values, expected, f"seed {seed}")
        assert sorted(changed.tolist()) == np.argwhere(expected != before).tolist()
        before = expected

    for start in cells(3):
        path = field.path_from(start)
        if before[start] <= 0:
            assert path is None
        else:
            assert (path[0], path[-1], len(path)) == (start, finish, before[start])
            assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(path))
            assert not any(walls[cell] for cell in path)


def test_a_field_equals_a_fresh_fill_after_every_change(either_engine):
    for seed in range(120):
        check_random_changes(seed, largest=14)


@pytest.mark.slow
def test_a_large_field_equals_a_fresh_fill_after_every_change(either_engine):
    for seed in range(300):
        check_random_changes(seed, largest=50)


def test_a_focused_field_is_right_as_far_as_its_focus(either_engine, monkeypatch):
    monkeypatch.setattr(distance_field, "SMALL_CELLS", 0)
    monkeypatch.setattr(distance_field, "MARGIN", 2)
    left_for_later = 0
    for seed in range(60):
        rng = np.random.default_rng(seed)
        walls, finish, focus = rng.random((14, 14)) < 0.2, (2, 3), (7, 7)
        field = DistanceField(walls, finish)
        copy = field.values.copy()
        for _ in range(30):
            blocked, freed = rng.integers(0, 14, (1, 2)), rng.integers(0, 14, (2, 2))
            walls[tuple(blocked.T)], walls[tuple(freed.T)] = True, False
            focus = tuple(np.clip(focus + rng.integers(-1, 2, 2), 0, 13).tolist())
            changed = tuple(field.update(blocked, freed, focus).T)
            copy[changed] = field.values[changed]
            np.testing.assert_array_equal(copy, field.values)
            expected = fresh_fill(walls, finish)
            assert field.values[focus] == expected[focus]
            near = [(values != 0) & (values <= expected[focus]) for values in (copy, expected)]
            np.testing.assert_array_equal(copy * near[0], expected * near[1])
            left_for_later += not np.array_equal(copy, expected)
        assert len(field.path_from((13, 13)) or ()) == max(expected[13, 13], 0)
        field.update()
        np.testing.assert_array_equal(field.values, expected)
    assert left_for_later > 300


def test_a_bad_cell_is_named_and_changes_nothing():
    field = DistanceField(["..."], (0, 0))
    with pytest.raises(LabRiderError, match=r"freed cell \(0, 3\) is outside"):
        field.update(blocked=[(0, 1)], freed=[(0, 3)])
    assert field.values.tolist() == [[1, 2, 3]]
    with pytest.raises(ValueError, match="read-only"):
        field.values[0, 0] = 5
