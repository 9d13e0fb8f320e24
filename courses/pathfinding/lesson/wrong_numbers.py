"""Why one of checkpoints 1 to 4 failed: both sets of numbers, and the first wrong tile."""

import numpy as np
from numpy.typing import NDArray

from labrider.exercises.text import side_by_side
from labrider.model import Tile
from labrider.record.events import Action, Fill, Write
from labrider.record.script import Script
from labrider.views.text_map import text_values

from .fill import FillHistory


def compared(expected: NDArray[np.int32], values: NDArray[np.float64], tile: Tile) -> str:
    pictures = side_by_side(
        f"Expected:\n{text_values(expected, tile)}", f"Yours:\n{text_values(values, tile)}"
    )
    wrong = f"The first wrong tile is {tile}: it holds {values[tile]:g}, not {expected[tile]}."
    return f"{pictures}\n\n{wrong}"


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

    def describe(self) -> str:
        right, tile = self._history.right, self.tile
        # A number written ahead of the checkpoint is compared with the whole fill.
        ahead = self.values[tile] > 0 and right[tile] != self.expected[tile]
        text = compared(right if ahead else self.expected, self.values, tile)
        return text + blame(self._history.record.script, self.culprit, "wrote it")
