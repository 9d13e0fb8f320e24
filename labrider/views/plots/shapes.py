"""The outlines of marks and numbers, in tiles, round a tile's centre."""

from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

DIGIT_WIDTH, DIGIT_HEIGHT = 0.636, 0.73  # in DejaVu Sans, as parts of the font's size


def polygon(corners: ArrayLike) -> Path:
    points = np.asarray(corners, float)
    return Path(np.vstack([points, points[:1]]), closed=True)


def box(width: float, height: float, x: float = 0, y: float = 0) -> Path:
    return polygon(
        np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2) + (x, y)
    )


def turned(path: Path, radians: float) -> Path:
    return path.transformed(Affine2D().rotate(radians))


def scaled(path: Path, factor: float, x: float = 0, y: float = 0) -> Path:
    return path.transformed(Affine2D().scale(factor).translate(x, y))


@lru_cache(maxsize=8192)
def glyphs(text: str, size: float, x: float = 0, y: float = 0, bold: bool = False) -> Path:
    """Short text as an outline, which draws far faster than a `Text`.

    `x` and `y` push it from the centre (0) to the tile's edge (-1 or 1).
    """
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", style="normal")
    outline = TextPath((0, 0), text.replace("-", "\N{MINUS SIGN}"), 1, font)
    ink = np.asarray(outline.vertices)[outline.codes != Path.CLOSEPOLY, 0]
    centred = Affine2D().translate(-(ink.min() + ink.max()) / 2, -DIGIT_HEIGHT / 2).scale(size)
    slack = 0.43 - np.ptp(ink) * size / 2, 0.43 - DIGIT_HEIGHT * size / 2
    return outline.transformed(centred.translate(x * slack[0], y * slack[1]))


def badge(number: str) -> Path:
    """A leg's number, to stand on a DISC."""
    return glyphs(number, 0.36 if len(number) == 1 else 0.28, bold=True)


def _arc(radius: float, first: float, last: float) -> list[tuple[float, float]]:
    angles = np.radians(np.linspace(first, last, 24))
    return list(zip(radius * np.cos(angles), radius * np.sin(angles), strict=True))


_BRACKET = Path([(0.48, 0.27), (0.48, 0.48), (0.27, 0.48)])
_DOTS = (-0.36, 0), (-0.18, 0.14), (-0.18, -0.14), (0, 0), (0.18, 0.14), (0.18, -0.14), (0.36, 0)

# Those that point, point east.
ROBOT = polygon([(0.48, 0), *_arc(0.3, 51, 309)])
ARROW = polygon([(0.5, 0), (-0.5, 0.45), (-0.25, 0), (-0.5, -0.45)])
DISC = Path.circle(radius=0.25)
SQUARE = box(0.9, 0.9)
ROUNDEL = polygon(
    [
        np.sign(point) * 0.28 + point
        for turn in range(0, 360, 90)
        for point in _arc(0.17, turn + 1, turn + 89)
    ]
)
DOOR = box(0.13, 1)  # in a wall that runs north and south
DOTS = Path.make_compound_path(*(Path.circle(centre, 0.035) for centre in _DOTS))
DOT = Path.circle((0.33, 0.33), 0.06)
BRACKETS = Path.make_compound_path(*(turned(_BRACKET, turn * np.pi / 2) for turn in range(4)))
_ARM = np.array([0.33 - 0.08j, 0.33 + 0.08j, 0.08 + 0.08j])
_PLUS = np.concatenate([_ARM * 1j**turn for turn in range(4)])
CROSS = turned(polygon(np.column_stack([_PLUS.real, _PLUS.imag])), np.pi / 4)
PERSON = Path.make_compound_path(
    polygon(np.array(_arc(0.27, 0, 180)) * (1, 1.15) - (0, 0.3)), Path.circle((0, 0.16), 0.15)
)
BOLT = polygon([(0.1, 0.5), (-0.3, -0.08), (-0.03, -0.08), (-0.1, -0.5), (0.3, 0.1), (0.03, 0.1)])
