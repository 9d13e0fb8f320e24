"""What the shape of a maze's walls shows: its ends, and whether wall and floor are swapped."""

import numpy as np
from numpy.typing import NDArray

from labrider.model import Tile, World
from labrider.planning.flood import regions

Walls = NDArray[np.bool_]

END_LETTERS = ("SG", "SE", "SF", "AB", "PG")  # P is Pacman


def default_ends(world: World) -> list[Tile]:
    """A map's marked places, with the likeliest start first and the likeliest goal second."""
    marks = {name: world.stations[name] for name in "SG" if name in world.stations} | world.letters
    upper = set(map(str.upper, marks))
    first = next((pair for pair in END_LETTERS if set(pair) <= upper), "S")
    ranked = sorted(marks, key=lambda name: (first + name.upper()).index(name.upper()))
    return [marks[name] for name in ranked]


def gap_ends(walls: Walls) -> dict[str, Tile]:
    """S and G at the two gaps in the outer wall, if it has two. S is the upper or the left one."""
    gaps = _gaps(walls)
    if len(gaps) != 2 or sum(map(len, gaps)) > 0.3 * sum(walls.shape):
        return {}
    middles = [gap[len(gap) // 2] for gap in gaps]
    sides = {x for x, _ in middles} == {0, len(walls) - 1}
    middles.sort(key=lambda tile: tile[0] if sides else (-tile[1], tile[0]))
    return dict(zip("SG", middles, strict=True))


def looks_inverted(walls: Walls) -> bool:
    """Whether the floor is shaped like a maze's walls, and the walls like its passages."""
    if min(walls.shape) < 7 or sum(map(len, _gaps(~walls))) > 2:
        return False
    in_square = walls[1:, 1:].astype(np.int8) + walls[:-1, 1:] + walls[1:, :-1] + walls[:-1, :-1]
    thin = not np.isin(in_square, (0, 4)).any()
    return thin and len(_gaps(walls[1:-1, 1:-1])) > 2 and int(regions(~walls).max()) == 1


def _gaps(walls: Walls) -> list[list[Tile]]:
    """The runs of floor round the edge."""
    right, top = walls.shape[0] - 1, walls.shape[1] - 1
    edge = [(x, 0) for x in range(right)] + [(right, y) for y in range(top)]
    edge += [(right - x, top - y) for x, y in edge]
    gaps: list[list[Tile]] = [[]]
    for tile in edge if right and top else []:
        if not walls[tile]:
            gaps[-1].append(tile)
        elif gaps[-1]:
            gaps.append([])
    if len(gaps) > 1 and not walls[0, 0]:
        gaps[0][:0] = gaps.pop()
    return [gap for gap in gaps if gap]
