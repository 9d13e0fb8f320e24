"""The outlines that shapes are made of, on a tile of size 1. Those that point, point east.

Each is a list of strokes, and a stroke is closed if it ends where it began.
"""

from cmath import rect
from math import radians

Stroke = list[complex]


def _arc(radius: float, first: float, last: float, centre: complex = 0, points: int = 40) -> Stroke:
    angles = (first + (last - first) * n / points for n in range(points + 1))
    return [centre + rect(radius, radians(angle)) for angle in angles]


def _closed(*points: complex) -> Stroke:
    return [*points, points[0]]


def _disc(radius: float, centre: complex = 0, points: int = 40) -> Stroke:
    return _closed(*_arc(radius, 0, 360, centre, points)[:-1])


def _fourfold(*points: complex) -> list[Stroke]:
    return [[point * 1j**turn for point in points] for turn in range(4)]


def _box(width: float, height: float) -> Stroke:
    return _closed(*(complex(x * width, y * height) / 2 for x, y in _CORNERS))


def _joined(strokes: list[Stroke]) -> Stroke:
    return _closed(*(point for stroke in strokes for point in stroke))


_CORNERS = (-1, -1), (1, -1), (1, 1), (-1, 1)
_DOTS = -0.36, -0.18 + 0.14j, -0.18 - 0.14j, 0, 0.18 + 0.14j, 0.18 - 0.14j, 0.36
_SHOULDERS = (complex(p.real, 1.15 * p.imag - 0.3) for p in _arc(0.27, 0, 180, points=20))
_BOLT = 0.1 + 0.5j, -0.3 - 0.08j, -0.03 - 0.08j, -0.1 - 0.5j, 0.3 + 0.1j, 0.03 + 0.1j
_STROKES: dict[str, list[Stroke]] = {
    "square": [_box(1, 1)],
    "rounded": [_joined(_fourfold(*_arc(0.19, 0, 90, 0.31 + 0.31j, 6)))],
    "disc": [_disc(0.5)],
    "dots": [_disc(0.035, centre, 8) for centre in _DOTS],
    "dash": [[-0.8, 0.8]],
    "tick": [[-0.5j, 0.5j]],
    "leaf": [_box(0.13, 1)],
    "arrow": [_closed(0.5, -0.5 + 0.45j, -0.25, -0.5 - 0.45j)],
    "drop": [_closed(0.48, *_arc(0.3, 51, 309))],
    "brackets": _fourfold(0.47 + 0.27j, 0.47 + 0.47j, 0.27 + 0.47j),
    "cross": [_joined(_fourfold(0.113, 0.29 + 0.177j, 0.177 + 0.29j))],
    "person": [_closed(*_SHOULDERS), _disc(0.15, 0.16j, 24)],
    "bolt": [_closed(*_BOLT)],
    "up-down": [_closed(0.42j * up, -0.26 + 0.08j * up, 0.26 + 0.08j * up) for up in (1, -1)],
}
OUTLINES = {
    name: [[(round(p.real, 3), round(p.imag, 3)) for p in stroke] for stroke in strokes]
    for name, strokes in _STROKES.items()
}
