"""The colours, text and believed walls that an mms program shows on the maze."""

import re
from typing import Literal

from labrider.model import STEPS, Tile
from labrider.record.events import Annotation

Layer = Literal["color", "text", "wall"]

COLOURS = set("kbacgorwyBCAGORVY")
SIDES = dict(zip("enws", STEPS, strict=True))
LONGEST_TEXT = 10
COMMAND = re.compile(r"(set|clear)(Color|Text|Wall) +(\d{1,9}) +(\d{1,9})(?: (.*))?")
LAYERS: dict[str, Layer] = {"Color": "color", "Text": "text", "Wall": "wall"}
CLEAR_ALL: dict[str, Layer] = {"clearAllColor": "color", "clearAllText": "text"}


class Display:
    """Many programs redraw every cell at each step, so only what has changed is recorded."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height  # in cells
        self._shown: dict[tuple[Layer, Tile], str] = {}
        self._drawn: dict[tuple[Layer, Tile], str] = {}  # since the last changes were taken

    def draw(self, line: str) -> None:
        """Obey a command, unless it is malformed or outside the maze."""
        if layer := CLEAR_ALL.get(line.strip()):
            self._drawn.update({key: "" for key in (*self._shown, *self._drawn) if key[0] == layer})
        elif found := COMMAND.fullmatch(line):
            verb, layer, x, y = found[1], LAYERS[found[2]], int(found[3]), int(found[4])
            text, tile = found[5] or "", (2 * x + 1, 2 * y + 1)
            if x >= self._width or y >= self._height:
                return
            if layer == "wall":
                if step := SIDES.get(text.strip().lower()):
                    wall = tile[0] + step[0], tile[1] + step[1]
                    self._drawn[layer, wall] = "#" if verb == "set" else ""
            elif verb == "clear":
                self._drawn[layer, tile] = ""
            elif layer == "text":
                self._drawn[layer, tile] = re.sub("[^ -~]", "?", text[:LONGEST_TEXT])
            elif text.strip() in COLOURS:
                self._drawn[layer, tile] = text.strip()

    def take_changes(self, time: int) -> list[Annotation]:
        drawn, self._drawn = self._drawn, {}
        changed = {key: text for key, text in drawn.items() if self._shown.get(key, "") != text}
        self._shown.update(changed)
        return [Annotation(time, layer, tile, text) for (layer, tile), text in changed.items()]
