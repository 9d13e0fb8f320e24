"""Names beside places, each where it hides the least, and left out where there is no room."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from labrider.model import Tile
from labrider.views import theme
from labrider.views.plots.artists import Marks, Site
from labrider.views.plots.sheet import label

MOST_NAMES = 80
OVERHANG = 0.05  # inches by which a name may stick out of the axes
SIDES = (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)
SAMPLES = np.stack(np.meshgrid(np.linspace(0, 1, 24), np.linspace(0, 1, 5)), -1).reshape(-1, 2)


class Names(Artist):
    """Draws nothing itself: it moves the names just before they are drawn."""

    def __init__(self, site: Site, stations: Marks) -> None:
        super().__init__()
        self._site, self._stations = site, stations
        self._names: dict[Tile, Annotation] = {}
        self._worth = np.zeros((1, 1), np.uint8)
        self._route = np.zeros((0, 2))
        self._numbers: Sequence[float] = ()
        self._placed_for: bytes | None = None
        self.set_zorder(7.9)
        site.add(self)

    def show(
        self,
        names: Mapping[Tile, str],
        worth: NDArray[np.uint8],
        route: Sequence[Tile],
        numbers: Sequence[float],
    ) -> None:
        """`worth` says how much it matters that each tile stays in sight.

        Names also keep off the `route`, and off the heights within a tile where `numbers` stand.
        """
        self._route, self._numbers = np.array(list(set(route))).reshape(-1, 2), numbers
        for annotation in self._names.values():
            annotation.remove()
        self._names = {t: self._annotate(t, n) for t, n in islice(names.items(), MOST_NAMES)}
        self._worth, self._placed_for = worth, None

    def _annotate(self, tile: Tile, name: str) -> Annotation:
        plate = {"boxstyle": "round,pad=0.22", "fc": theme.PAPER, "ec": theme.WALL, "lw": 0.5}
        annotation = self._site.ax.annotate(
            label(name, 24), tile, (0, 0), self._site.to_screen, "offset points", bbox=plate
        )
        annotation.set(ha="center", va="center", zorder=8, in_layout=False, parse_math=False)
        annotation.set(animated=self.get_animated(), color=theme.INK, usetex=False)
        return annotation

    def draw(self, renderer: RendererBase) -> None:
        view = (
            self._site.to_screen.get_matrix().tobytes() + self._site.ax.bbox.get_points().tobytes()
        )
        if view != self._placed_for:
            self._placed_for = view
            self._place_all(renderer)

    def _place_all(self, renderer: RendererBase) -> None:
        site, pixels = self._site, self._site.ax.figure.dpi / 72
        reach = (0.31 * self._stations.points + 1) * pixels
        centres = site.to_screen.transform(np.asarray(self._stations.get_offsets()))
        taken = [Bbox([centre, centre]).padded(0.8 * reach) for centre in centres]
        self._route_on_screen = site.to_screen.transform(self._route)
        font = float(np.clip(max(site.ax.bbox.size) / pixels / 42, 6.5, 8.5))
        for tile, name in self._names.items():
            name.set(visible=True, fontsize=font)
            half = np.array(name.get_window_extent(renderer).size) / 2 + 0.3 * font * pixels
            centre = site.to_screen.transform(tile)
            reaches = [reach, max(reach, min(0.53 * site.tile_pixels, 2 * reach))]
            middles = [centre + s * (half + r / np.hypot(*s)) for r in reaches for s in SIDES]
            boxes = [self._inside(Bbox([middle - half, middle + half])) for middle in middles]
            free = [box for box in boxes if not box.count_overlaps(taken)]
            name.set_visible(bool(free) and site.ax.bbox.contains(*centre))
            if name.get_visible():
                taken.append(best := min(free, key=self._hidden_by))
                name.xyann = tuple((best.min + half - centre) / pixels)

    def _inside(self, box: Bbox) -> Bbox:
        low, high = self._site.ax.bbox.get_points() - box.get_points()
        overhang = self._site.ax.figure.dpi * OVERHANG
        push = np.maximum(low - overhang, 0) + np.minimum(high + overhang, 0)
        return box.translated(*push)

    def _hidden_by(self, box: Bbox) -> int:
        points = self._site.to_screen.inverted().transform(SAMPLES * box.size + box.min)
        tiles = np.clip(points.round(), 0, np.array(self._worth.shape) - 1).astype(int)
        worth, heights = self._worth[*tiles.T], points[:, 1] - tiles[:, 1]
        on_number = sum(np.abs(heights - height) < 0.13 for height in self._numbers)
        on_route = box.padded(self._site.ax.figure.dpi / 24).count_contains(self._route_on_screen)
        route_hidden = 100 * bool(on_route) + 10 * on_route * self._site.tile_points
        return int(worth.sum() + 8 * np.sum(on_number * (worth > 0)) + route_hidden)
