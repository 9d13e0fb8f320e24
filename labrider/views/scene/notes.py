"""What a controller puts on the tiles: its values, and an outside program's annotations."""

from collections.abc import Sequence

import numpy as np

from labrider.model import World
from labrider.record.events import Annotation, Ride, Write
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.scene import symbols
from labrider.views.scene.marks import Mark, Numbers, Reset, Shape, Swatch, Symbol, Tiles
from labrider.views.scene.steps import Ring, Steps

# The colour letters of the mms simulator. Capitals are dark.
COLOURS = dict(k="#000000", b="#2060ff", a="#909090", c="#00c8d8", g="#20b040", o="#ff9020")  # noqa: C408
COLOURS |= dict(r="#ff3030", w="#ffffff", y="#ffe020", v="#9a4dff", B="#102c80", C="#007078")  # noqa: C408
COLOURS |= dict(A="#484848", G="#105820", O="#904800", R="#801010", Y="#807000", V="#4a1a8a")  # noqa: C408
MOST_COLOURS = 255


def value_layers(steps: Steps) -> list[Tiles]:
    """`map.value`, for each floor. A ride clears it."""
    mission = steps.record.mission
    layers = [
        Tiles(name="value", ramp=theme.VALUES, numbers=Numbers()) for _ in mission.site.floors
    ]
    writes: list[list[tuple[int, int, float]]] = [[] for _ in layers]
    floor = mission.starts[0].floor
    for step, item in enumerate(steps.items):
        layer = layers[floor]
        if type(item) is Write:
            writes[floor].append(
                (step, item.x * mission.site.floors[floor].height + item.y, item.number)
            )
        elif type(item) is Ring:
            if not layer.fills or layer.fills[-1] is not item.fill:
                layer.fills.append(item.fill)
            layer.resets.append(Reset(step, len(writes[floor]), len(layer.fills) - 1, item.level))
        elif type(item) is Ride:
            layer.resets.append(Reset(step, len(writes[floor])))
            floor = item.to.floor
    for layer, rows in zip(layers, writes, strict=True):
        times, tiles, layer.values = np.array(rows, float).reshape(-1, 3).T
        layer.times, layer.tiles = times, tiles.astype(np.int32)
    return layers


def annotation_layers(record: Record, times: Sequence[float]) -> tuple[list[Mark], list[Mark]]:
    """Those that go under the walls, and those that go over them."""
    timed = [(t, e) for t, e in zip(times, record.events, strict=True) if type(e) is Annotation]
    if not timed:
        return [], []
    colour, text, wall = (
        _layer(record.mission.world, [each for each in timed if each[1].layer == name])
        for name in ("color", "text", "wall")
    )
    return [colour], [wall, text]


def _layer(world: World, timed: Sequence[tuple[float, Annotation]]) -> Tiles:
    texts, swatches = {"": 0}, {Swatch(): 0}
    rows, resets = list[tuple[float, int, int]](), []
    for time, note in timed:
        if note.tile is None:
            resets.append(Reset(time, len(rows)))
            continue
        if note.text not in texts:
            is_full = note.layer == "color" and len(swatches) > MOST_COLOURS
            texts[note.text] = 0 if is_full else swatches.setdefault(_swatch(note), len(swatches))
        rows.append((time, note.tile[0] * world.height + note.tile[1], texts[note.text]))
    times, tiles, values = np.array(rows, np.int32).reshape(-1, 3).T
    return Tiles(palette=tuple(swatches), times=times, tiles=tiles, values=values, resets=resets)


def _swatch(note: Annotation) -> Swatch:
    if note.layer == "wall":
        return symbols.BELIEVED_WALL
    if note.layer == "text":
        text = theme.label(note.text, 10)
        scale = min(0.36, 1.35 / max(len(text), 1))
        x = min(0.32 * len(text) * scale - 0.44, 0)  # in the top left corner, clear of the routes
        shape = Shape(text=text, fill=theme.INK, scale=scale, x=x, y=0.31)
        return Swatch(symbol=Symbol((shape,), needs=9)) if text else Swatch()
    colour = COLOURS.get(note.text, note.text.lower())
    is_hex = len(colour) == 7 and colour[0] == "#" and not colour[1:].strip("0123456789abcdef")
    return Swatch(f"{colour}59" if is_hex else "")  # pale, so that text stays readable
