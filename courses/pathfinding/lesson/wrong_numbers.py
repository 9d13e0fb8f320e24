"""Why one of checkpoints 1 to 4 failed: both sets of numbers, and the first wrong tile."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from labrider.exercises.drawings import Drawing, SmallMap
from labrider.model import Tile
from labrider.record.events import Action, Fill, Write
from labrider.record.script import Script
from labrider.views.text_map import text_values, tiles_shown

from .fill import FillHistory


def compared(
    expected: NDArray[np.int32], values: NDArray[np.float64], tile: Tile, wrong: NDArray[np.bool_]
) -> tuple[str, Drawing]:
    across, up = tiles_shown(values.shape, tile)
    columns, rows = list(across), list(reversed(up))
    marked = [(x, y) for x in columns for y in rows if wrong[x, y]]

    def small_map(title: str, numbers: NDArray[np.int32] | NDArray[np.float64]) -> SmallMap:
        tiles = [[f"{numbers[x, y]:.6g}" for x in columns] for y in rows]
        return SmallMap(title, columns, rows, tiles, text_values(numbers, tile), focus=tile)

    yours = replace(small_map("Yours", values), wrong=marked)
    drawing = Drawing([small_map("Expected", expected), yours])
    first = f"The first wrong tile is {tile}: it holds {values[tile]:g}, not {expected[tile]}."
    return f"{drawing}\n\n{first}", drawing


def blame(script: Script, culprit: Write | Fill | Action | None, did: str) -> str:
    """A sentence to follow another, that shows a line of the script."""
    if not (culprit and culprit.line):
        return ""
    source = script.text_of(culprit.line, culprit.file).strip()[:200]
    return f" {script.place(culprit.line, culprit.file)} {did}:\n    {source}"


class WrongNumbers:
    def __init__(self, history: FillHistory, checkpoint: int) -> None:
        self._history, self._checkpoint = history, checkpoint
        self.values = history.record.values_at(history.leg.end_event)
        self.expected = history.expected(checkpoint)
        self._wrong = history.wrong_tiles(self.values)
        self.tile, self.culprit = self._first_wrong()

    def _first_wrong(self) -> tuple[Tile, Write | Fill | None]:
        """The tile that went wrong first, with the event that wrote it; or the lowest missing."""
        written: dict[Tile, Write] = {}
        fill = None
        for event in self._history.events:
            if type(event) is Fill:
                written, fill = {}, event
            elif type(event) is Write and self._wrong[tile := (event.x, event.y)]:
                if event.number in (self._history.right[tile], 0):
                    written.pop(tile, None)
                else:
                    written[tile] = event
        for tile, write in written.items():
            return tile, write
        suspects = self._wrong if self._wrong.any() else (self.values == 0) & (self.expected > 0)
        lowest = np.where(suspects, self.expected, self.expected.size).argmin()
        x, y = divmod(int(lowest), self.expected.shape[1])
        return (x, y), fill if self._wrong.any() else None

    def describe(self) -> tuple[str, Drawing]:
        right, tile = self._history.right, self.tile
        # A number written ahead of the checkpoint is compared with the whole fill.
        ahead = self.values[tile] > 0 and right[tile] != self.expected[tile]
        expected = right if ahead else self.expected
        # A 0 is wrong only where the flood should have been by now.
        missing = (self.values == 0) & (expected > 0) & (expected <= expected[tile])
        wrong = self._wrong if self._wrong.any() else missing
        text, drawing = compared(expected, self.values, tile, wrong)
        return text + blame(self._history.record.script, self.culprit, "wrote it"), drawing
