"""A controller's tile values: a shade on every tile, and the numbers where they fit."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_hex
from matplotlib.legend import Legend
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, ScaledTranslation
from numpy.typing import NDArray

from labrider.views import theme
from labrider.views.plots.artists import Numbers
from labrider.views.plots.floor import Floor

MOST_VALUE = 1e15  # more than this, as with sys.maxsize, stands for infinity
BANDS = 20  # few enough that their edges show the fill's rings on a fine map
RAMP = LinearSegmentedColormap.from_list("values", theme.VALUES, BANDS)
SHADES = [*(to_hex(RAMP(band)) for band in range(BANDS)), theme.NEGATIVE]


def highest_value(samples: Iterable[NDArray[np.float64]]) -> float:
    """The top of the colour scale. A lone 9999 that stands for "not reached" does not count."""
    highest = 0.0
    for values in samples:
        usable = values < MOST_VALUE
        top = values.max(initial=0, where=usable)
        second = values.max(initial=0, where=usable & (values < top))
        highest = max(highest, float(second if 0 < second < top / 4 else top))
    return highest


class ValueLayer:
    def __init__(self, floor: Floor, highest: float, busy: NDArray[np.bool_] | None) -> None:
        """Numbers stand in the middle of tiles that are not `busy`; with None, in every corner."""
        self._floor, self._highest = floor, max(highest, 1e-9)
        site, walls = floor.site, floor.world.walls
        in_corner = np.ones_like(walls) if busy is None else busy
        corners, middles = Numbers(site, 0.27, 0.62, (-1, 1)), Numbers(site, 0.4, 0.86)
        on_walls = Numbers(site, 0.23, 0.62, colour=theme.VALUE_ON_WALL)
        crowded = Numbers(site, 0.5, 0.86, colour=theme.FAINT_INK)
        crowded.instead_of, crowded.least_font = corners if busy is None else middles, 5.6
        self._numbers = {
            corners: in_corner & ~walls,
            middles: ~in_corner & ~walls,
            on_walls: walls,
            crowded: ~walls,
        }
        for numbers in self._numbers:
            numbers.longest = len(theme.number(highest))
            numbers.set_zorder(1.5)

    def show(self, values: NDArray[np.float64]) -> None:
        with np.errstate(all="ignore"):
            bands = np.ceil(np.clip(values * (BANDS / self._highest), 0, BANDS)).astype(np.uint8)
        bands[values < 0] = BANDS + 1
        bands[self._floor.solid] = 0
        self._floor.tint(bands, SHADES)
        written = values != 0
        for numbers, where in self._numbers.items():
            numbers.show(values, written & where)


def add_colour_bar(ax: Axes, legend: Legend, highest: float, title: str) -> Axes:
    """A scale under the legend."""
    inches = ax.figure.dpi_scale_trans
    ax.apply_aspect()
    left, bottom = (legend.get_window_extent().get_points()[0] - ax.bbox.max) / ax.figure.dpi
    corner = ScaledTranslation(1, 1, ax.transAxes)  # type: ignore[arg-type]
    from_corner = Affine2D().translate(left, bottom) + inches + corner
    bar = ax.inset_axes((0.03, -0.48, 1.5, 0.12), transform=from_corner)
    scale = ScalarMappable(Normalize(0, highest), RAMP)
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10], integer=True)
    colour_bar = ax.figure.colorbar(scale, bar, orientation="horizontal", ticks=ticks)
    colour_bar.outline.set_linewidth(0.5)
    bar.set_title(title, size=8.5, x=0, y=1, ha="left", pad=4)
    bar.tick_params(color=theme.FAINT_INK, labelcolor=theme.FAINT_INK, labelsize=8, length=2)
    return bar
