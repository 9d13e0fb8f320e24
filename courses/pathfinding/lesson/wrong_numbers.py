"""Why one of checkpoints 1 to 4 failed: both sets of numbers, the first wrong tile, and a hint."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from labrider.exercises.text import side_by_side
from labrider.model import Tile
from labrider.record.endings import Hint
from labrider.record.events import Fill, Write
from labrider.record.script import Script
from labrider.views.text_map import text_values

from .fill import FillHistory

NOT_WRITTEN_YET = {
    1: "Loop over every x and y. Where map.blocked(x, y) is true, set map.value[x, y] = -1.",
    2: "After the walls, set map.value[map.finishX, map.finishY] = 1.",
    3: "Look at the four tiles beside the finish, and give 2 to each one that holds 0.",
    4: "Do for the 2s what you did for the 1, then for the 3s, and so on, in a loop that goes "
    "on while map.value[map.startX, map.startY] is 0.",
}
FREE_VALUE = Hint("free-value", "A free tile holds 0 until the fill comes to it.")


def compared(expected: NDArray[np.int32], values: NDArray[np.float64], tile: Tile) -> str:
    pictures = side_by_side(
        f"Expected:\n{text_values(expected, tile)}", f"Yours:\n{text_values(values, tile)}"
    )
    wrong = f"The first wrong tile is {tile}: it holds {values[tile]:g}, not {expected[tile]}."
    return f"{pictures}\n\n{wrong}"


def blame(script: Script, line: int | None, deed: str) -> str:
    """A sentence to follow another, that shows a line of the script."""
    source = script.text_of(line or 0).strip()[:200]
    return f" {script.name}, line {line} {deed}:\n    {source}" if line else ""


class WrongNumbers:
    def __init__(self, history: FillHistory, checkpoint: int) -> None:
        self._history, self._checkpoint = history, checkpoint
        self.values = history.record.values_at(history.leg.end_event)
        self.expected = history.expected(checkpoint)
        self._wrong = history.wrong_tiles(self.values)
        self.tile, self.line = self._first_wrong()
        self.is_unwritten = not self._wrong[self.tile] or self.line is None

    def _first_wrong(self) -> tuple[Tile, int | None]:
        """The tile that went wrong first, with the line that wrote it; or the lowest missing."""
        written: dict[Tile, int] = {}
        filled_on = None
        for event in self._history.events:
            if type(event) is Fill:
                written, filled_on = {}, event.line or None
            elif type(event) is Write and self._wrong[tile := (event.x, event.y)]:
                if event.number in (self._history.right[tile], 0):
                    written.pop(tile, None)
                else:
                    written[tile] = event.line
        for tile, line in written.items():
            return tile, line or None
        suspects = self._wrong if self._wrong.any() else (self.values == 0) & (self.expected > 0)
        lowest = np.where(suspects, self.expected, self.expected.size).argmin()
        x, y = divmod(int(lowest), self.expected.shape[1])
        return (x, y), filled_on if self._wrong.any() else None

    def describe(self) -> str:
        right, tile = self._history.right, self.tile
        # A number written ahead of the checkpoint is compared with the whole fill.
        ahead = self.values[tile] > 0 and right[tile] != self.expected[tile]
        text = compared(right if ahead else self.expected, self.values, tile)
        return text + blame(self._history.record.script, self.line, "wrote it")

    def hint(self) -> Hint:
        return next(self._wall_hints() if self._checkpoint == 1 else self._number_hints())

    def _wall_hints(self) -> Iterator[Hint]:
        walls, values = self._history.walls, self.values
        side = min(walls.shape)
        marked = values == -1
        if np.array_equal(marked, ~walls):
            yield Hint("walls-inverted", "map.blocked(x, y) is true for a wall: -1 goes there.")
        if np.mean(marked[~walls]) > 0.9:
            yield Hint(
                "all-walls",
                "Free tiles got -1. Write it only under if map.blocked(x, y), brackets and all.",
            )
        mirrored = np.array_equal(marked[:side, :side], walls[:side, :side].T)
        if mirrored and not np.array_equal(marked[:side, :side], walls[:side, :side]):
            yield Hint("swapped-axes", "x comes first, in map.value[x, y] and map.blocked(x, y).")
        if not walls[self.tile]:
            if np.mean(values[~walls] == values[self.tile]) > 0.5:
                yield FREE_VALUE
            yield from self._number_hints()
        if values[self.tile]:
            yield Hint("wall-value", "A wall holds -1, so that no fill takes it for a free tile.")
        if marked.any():
            yield Hint(
                "walls-missed",
                "Some walls were never visited. x goes through range(map.width), and for each x, "
                "y goes through range(map.height). The if belongs inside both loops.",
            )
        yield Hint("not-written-yet", NOT_WRITTEN_YET[1])

    def _number_hints(self) -> Iterator[Hint]:
        history, tile, checkpoint = self._history, self.tile, self._checkpoint
        leg, value, right = history.leg, self.values[tile], history.right[tile]
        finish = "map.value[map.finishX, map.finishY]"
        if value == 1 and tile == leg.start:
            yield Hint("numbered-from-start", f"The 1 goes on the finish, not the start: {finish}.")
        if value == 1 and tile == leg.finish[::-1]:
            yield Hint("swapped-axes", f"x comes first: {finish}.")
        if value and tile == leg.finish and not self._ever_held(tile, 1):
            yield Hint("finish-value", f"The count begins at 1, on the finish: {finish} = 1.")
        if self._ever_held(tile, right) and value != right and right:
            if not value:
                yield Hint("erased", "A later line wipes this number out. Set up the walls first.")
            yield Hint(
                "wall-overwritten" if right < 0 else "number-overwritten",
                f"That tile already held {right}. Give a number only to a tile that holds 0.",
            )
        if value == 1:
            yield Hint("one-elsewhere", f"Only the finish holds 1: {finish}.")
        if value:
            yield self._misnumbered(value, right)
        if self.values.max() < min(right, checkpoint - 1) or self.values.max() == right - 1 == 2:
            yield Hint("not-written-yet", NOT_WRITTEN_YET[max(checkpoint, 2)])
        if self.values.max() < right:
            yield Hint(
                "fill-stops-short",
                f"The fill stops at {self.values.max():g}. Keep sweeping the whole map, and "
                "numbering all four neighbours, until the start has a number.",
            )
        yield Hint(
            "missed-neighbour",
            "A tile has four neighbours: (x + 1, y), (x - 1, y), (x, y + 1) and (x, y - 1). "
            "Test each with an if of its own, since elif stops at the first.",
        )

    def _misnumbered(self, value: float, right: int) -> Hint:
        x, y = self.tile
        beside = [self.values[tile] for tile in self._history.neighbours(self.tile)]
        round_it = self.values[max(x - 1, 0) : x + 2, max(y - 1, 0) : y + 2]
        if not np.any(self.values == 1):
            return FREE_VALUE
        if value - 1 not in beside and value - 1 in round_it and value < right:
            return Hint("diagonal", "Only the four tiles that share a side are neighbours.")
        if value - 1 in beside and value > right:
            return Hint(
                "not-ring-by-ring",
                "The fill came here the long way round. Number all four neighbours of every 1, "
                "then of every 2, and so on. With a queue, take from the front: pop(0).",
            )
        return Hint(
            "wrong-count",
            "A tile gets 1 more than the neighbour that reached it. Raise the number once after "
            "each whole sweep of the map, not inside the sweep.",
        )

    def _ever_held(self, tile: Tile, number: float) -> bool:
        writes = (event for event in self._history.events if type(event) is Write)
        return any((write.x, write.y) == tile and write.number == number for write in writes)
