"""A world that is being edited: the changes that can be made to it, and undoing them."""

from collections.abc import Iterable
from string import ascii_letters
from typing import NamedTuple

from msgspec.structs import replace

from labrider.model import Tile, World
from labrider.model.world import FLOOR, WALL

LETTERS = ascii_letters.swapcase()  # capitals first


class State(NamedTuple):
    """The route's two ends are stations."""

    world: World
    start: Tile | None
    goal: Tile | None


class Draft:
    def __init__(self, world: World) -> None:
        letters = {letter.upper(): tile for letter, tile in reversed(world.letters.items())}
        marked = [letters["S"], letters["G"]] if {"S", "G"} <= letters.keys() else []
        start, goal = [*marked, *world.labels, None, None][:2]
        self.state, self.saved = State(world, start, goal), world
        self._past: list[State] = []
        self._future: list[State] = []
        self._in_stroke = False

    @property
    def world(self) -> World:
        return self.state.world

    @property
    def is_saved(self) -> bool:
        return self.world == self.saved

    def symbol(self, tile: Tile) -> str:
        return self.world.rows[-1 - tile[1]][tile[0]]

    def is_station(self, tile: Tile) -> bool:
        return tile in self.world.labels

    def paint(self, tiles: Iterable[Tile], symbol: str) -> None:
        """Stations stay as they are."""
        free = (tile for tile in tiles if self.world.contains(tile) and not self.is_station(tile))
        self._change(self.state._replace(world=_with(self.world, dict.fromkeys(free, symbol))))

    def add_station(self, tile: Tile) -> bool:
        """It takes the first spare letter, and becomes an end of the route if one is missing."""
        letter = next((letter for letter in LETTERS if letter not in self.world.letters), None)
        if letter:
            _, start, goal = self.state
            ends = (start, goal or tile) if start else (tile, goal)
            self._change(State(_with(self.world, {tile: letter}), *ends))
        return bool(letter)

    def remove_station(self, tile: Tile) -> None:
        world = _with(self.world, {tile: FLOOR})
        world = replace(world, stations={n: at for n, at in world.stations.items() if at != tile})
        spare = (other for other in world.labels if other not in self.state[1:])
        ends = (next(spare, None) if end == tile else end for end in self.state[1:])
        self._change(State(world, *ends))

    def move_station(self, old: Tile, new: Tile) -> bool:
        """Only onto plain floor, so that dragging one across the map harms nothing."""
        if not self.world.contains(new) or self.symbol(new) != FLOOR or self.is_station(new):
            return False
        letter = self.symbol(old)
        world = _with(self.world, {old: FLOOR, new: letter} if letter.isalpha() else {})
        named = {name: new if at == old else at for name, at in world.stations.items()}
        ends = (new if end == old else end for end in self.state[1:])
        self._change(State(replace(world, stations=named), *ends))
        return True

    def set_end(self, station: Tile, is_start: bool) -> None:
        """Choosing the other end swaps the two."""
        this, other = self.state[1:] if is_start else self.state[:0:-1]
        other = this if other == station else other
        self._change(State(self.world, *((station, other) if is_start else (other, station))))

    def end_stroke(self) -> None:
        """All the changes since the last call are undone as one."""
        self._in_stroke = False

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, ahead: list[State], behind: list[State]) -> None:
        self.end_stroke()
        if ahead:
            behind.append(_without_caches(self.state))
            self.state = ahead.pop()

    def _change(self, state: State) -> None:
        if state == self.state:
            return
        if not self._in_stroke:
            self._past.append(_without_caches(self.state))
            self._future.clear()
        self.state, self._in_stroke = state, True


def blank_world(name: str, width: int, height: int) -> World:
    """One room, with a station near each end."""
    rows = WALL * width, *[WALL + FLOOR * (width - 2) + WALL] * (height - 2), WALL * width
    inset = 1 + width // 8
    ends = {(inset, height // 2): "A", (width - 1 - inset, height // 2): "B"}
    return _with(World(rows, name), ends)


def _with(world: World, symbols: dict[Tile, str]) -> World:
    rows = list(world.rows)
    for (x, y), symbol in symbols.items():
        rows[-1 - y] = rows[-1 - y][:x] + symbol + rows[-1 - y][x + 1 :]
    return replace(world, rows=tuple(rows))


def _without_caches(state: State) -> State:
    """A copy without the arrays that its world has cached. Unchanged rows are shared."""
    return state._replace(world=replace(state.world))
