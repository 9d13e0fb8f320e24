"""What every map has: walls, slow tiles, doors, stations and their names."""

from collections.abc import Collection, Iterable, Mapping
from itertools import islice

import numpy as np

from labrider.model import Tile, World
from labrider.views import theme
from labrider.views.scene import symbols
from labrider.views.scene.marks import Array, Label, Mark, Panel, Scene, Swatch, Tiles, marker_at

MOST_NAMES = 80
MOST_RINGS = 60  # with more stops than this, those that are not stations are dots
MOST_THIN = 401  # tiles on a side; in a larger maze, a thin wall would be under a pixel wide
SIDES = (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)


def map_scene(world: World) -> Scene:
    """A bare map, to pick places from."""
    panel = new_panel(world)
    panel.marks += [slow_tiles(world), wall_tiles(world), *doors(world)]
    panel.marks += [*station_rings(world), *station_letters(world), *names(world, world.name_on)]
    size = f"{world.width:,} by {world.height:,} tiles of {world.tile:g} m"
    return Scene(theme.label(world.name, 60) or "Map", [panel], status=lambda time: size)


def new_panel(world: World, title: str = "") -> Panel:
    shape = world.width, world.height
    return Panel(shape, world, title, thin=world.thin_walls and max(shape) <= MOST_THIN)


def tile_points(world: World) -> float:
    """About how large a tile is drawn, for spacing things out."""
    return min(430 / max(world.width, world.height), 36)


def slow_tiles(world: World) -> Tiles:
    palette = Swatch(), Swatch(), *map(symbols.slow, range(2, 10))
    return Tiles(palette=palette, initial=world.cost if world.cost.max() > 1 else None)


def wall_tiles(world: World, grown: Array | None = None, pale: bool = False) -> Tiles:
    """`grown` are the walls as the robot has them, grown by its radius."""
    kinds = world.walls.astype(np.uint8)
    if grown is not None:
        kinds[grown & ~world.walls] = 2
    return Tiles(
        palette=(Swatch(), symbols.PALE_WALL if pale else symbols.WALL, symbols.MARGIN),
        initial=kinds,
    )


def doors(world: World, tiles: Iterable[Tile] | None = None, since: float = 0) -> list[Mark]:
    def solid(*beside: Tile) -> int:
        return sum(not world.contains(t) or bool(world.walls[t] | world.doors[t]) for t in beside)

    places = [(x, y) for x, y in (np.argwhere(world.doors).tolist() if tiles is None else tiles)]
    turned = [solid((x - 1, y), (x + 1, y)) > solid((x, y - 1), (x, y + 1)) for x, y in places]
    return [marker_at(symbols.DOOR, places, angles=np.array(turned, int), since=since)]


def station_rings(world: World, stops: Iterable[Tile] = ()) -> list[Mark]:
    others = [tile for tile in dict.fromkeys(stops) if tile not in world.labels]
    if len(others) > MOST_RINGS:
        return [marker_at(symbols.STOP, others), marker_at(symbols.STATION, world.labels)]
    return [marker_at(symbols.STATION, [*world.labels, *others])]


def station_letters(world: World, but: Collection[Tile] = ()) -> list[Mark]:
    """Apart from their rings, so that they can go over a robot."""
    tiles, letters = [tile for tile in world.labels if tile not in but], world.letter_on
    marks = [
        marker_at(symbols.piece(symbols.letters(letters[t])), [t]) for t in tiles if t in letters
    ]
    return [*marks, marker_at(symbols.DOT, [tile for tile in tiles if tile not in letters])]


def names(world: World, texts: Mapping[Tile, str], busy: Iterable[Tile] = ()) -> list[Mark]:
    """Each name prefers to lie over walls, and least of all over `busy` tiles."""
    worth = (~world.walls).astype(np.uint8)
    worth[*np.array(list(busy), np.intp).reshape(-1, 2).T] = 20
    worth[world.doors] = 10
    points, labels = tile_points(world), list[Mark]()
    for (x, y), name in islice(((t, n) for t, n in texts.items() if n.strip()), MOST_NAMES):
        text = theme.label(name, 24)
        half = np.array([2.4 * len(text) + 3, 6]) / points
        gap = max(0.5, 8 / points)

        def hidden(
            side: Tile, centre: Tile = (x, y), half: Array = half, gap: float = gap
        ) -> float:
            middle = centre + side * (half + gap / np.hypot(*side))
            (left, bottom), (right, top) = np.maximum([middle - half + 0.6, middle + half + 1.4], 0)
            under = worth[int(left) : int(right), int(bottom) : int(top)]
            is_off_map = not world.contains((round(middle[0]), round(middle[1])))
            if is_off_map or not under.size:
                return 100
            # Under a station, a name would cover the number in the next tile's top corner.
            return float(under.mean() + under.max() / 4) * (2 if side[1] < 0 else 1)

        labels.append(Label(text=text, x=x, y=y, sides=sorted(SIDES, key=hidden)))
    return labels
