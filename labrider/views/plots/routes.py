"""Routes as lines with arrows. Those that share a corridor run side by side."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection
from matplotlib.path import Path
from numpy.typing import NDArray

from labrider.model import Tile
from labrider.views import theme
from labrider.views.plots import shapes
from labrider.views.plots.artists import Marks, Site, Style

MOST_LANES = 5
ARROW_GAP = 55  # points
MOST_BADGES = 40


class Line(NamedTuple):
    tiles: Sequence[Tile]
    colour: str
    badge: str = ""


class _Mark(NamedTuple):
    move: int  # it shows once this move is made
    shape: Path
    place: NDArray[np.float64]


class _Laid(NamedTuple):
    points: NDArray[np.float64]  # in tiles, moved into its lane
    arrows: list[_Mark]
    badge: _Mark | None


class Routes(Artist):
    """Draws nothing itself: it lays out its lines and marks just before they are drawn."""

    def __init__(self, site: Site, leeway: float = 0) -> None:
        """`leeway` is how many tiles there are, at least, between a route and a wall."""
        super().__init__()
        self._site, self._most_shift = site, max(0.3, leeway / 2)
        style = {"transform": site.to_screen, "joinstyle": "round", "capstyle": "round"}
        self._casings = LineCollection([], colors=theme.PAPER, zorder=3.1, snap=False, **style)
        self._strokes = LineCollection([], zorder=3.2, snap=False, **style)
        for artist in self, self._casings, self._strokes:
            site.add(artist)
        self.set_zorder(3)
        rim: Style = {"edgecolors": theme.PAPER, "linewidths": 0.6}
        self._arrows = Marks(site, zorder=3.3, **rim)
        self._discs = Marks(site, 22, 22, zorder=3.4, **rim)
        self._numbers = Marks(site, 22, 22, zorder=3.5)
        self.show([])

    def show(self, lines: Sequence[Line], taken: Sequence[Tile] = ()) -> None:
        """Badges keep off the tiles that are `taken`."""
        self._lines, self._taken, self._laid_for = lines, taken, 0.0
        self.moves = [len(line.tiles) - 1 for line in lines]  # how much of each is drawn

    def draw(self, renderer: RendererBase) -> None:
        tile = self._site.tile_points
        width = float(np.clip(tile / 14, 1.7, 2.4))
        if tile != self._laid_for:
            self._laid_for, self._laid = tile, self._lay_out(tile, width)
        strokes, arrows, discs, numbers = [], [], [], []
        for line, laid, moves in zip(self._lines, self._laid, self.moves, strict=True):
            if moves:
                strokes.append((laid.points[: moves + 1], line.colour))
            arrows += [(mark, line.colour) for mark in laid.arrows if mark.move < moves]
            if laid.badge and laid.badge.move < moves:
                discs.append((laid.badge._replace(shape=shapes.DISC), line.colour))
                numbers.append((laid.badge, theme.PAPER))

        segments, colours = [points for points, _ in strokes], [colour for _, colour in strokes]
        self._casings.set(segments=segments, linewidth=width + 1.2)
        self._strokes.set(segments=segments, linewidth=width, color=colours)
        for artist, marks in (self._arrows, arrows), (self._discs, discs), (self._numbers, numbers):
            artist.put([mark.shape for mark, _ in marks], [mark.place for mark, _ in marks])
            artist.set_facecolor([colour for _, colour in marks])

    def _lay_out(self, tile: float, width: float) -> list[_Laid]:
        tracks = [np.array(line.tiles, float).reshape(-1, 2) for line in self._lines]
        gap = (width + 1.1) / tile
        lanes, users = _lanes(tracks, block=max(1, round(3 * gap)))
        gap = min(gap, 2 * self._most_shift / max([1, *lanes]))
        ends = np.array([*self._taken, *(t[end] for t in tracks[:MOST_BADGES] for end in (0, -1))])
        arrow = shapes.scaled(shapes.ARROW, (4.5 + 2 * width) / tile)
        laid, marked = [], set[Tile]()
        for line, track, lane, crowd in zip(self._lines, tracks, lanes, users, strict=True):
            points = track + (lane - max(lanes) / 2) * gap * (crowd.max() > 1)
            badge = None
            has_room = len(track) > 1 and np.ptp(track, axis=0).max() * tile > 20
            if line.badge and has_room and len(tracks) <= MOST_BADGES:
                places = np.vstack([points[1:-1], (points[-2] + points[-1]) / 2])
                move = _quietest(places, crowd[1:], ends, 16 / tile)
                badge = _Mark(move, shapes.badge(line.badge), places[move])
                ends = np.vstack([ends, badge.place])

            middles, (across, up) = (points[1:] + points[:-1]) / 2, np.diff(track, axis=0).T
            angles = np.arctan2(up, across) + self._site.yaw
            moves = _arrow_moves(track, tile, marked)
            if badge:
                moves = [n for n in moves if np.hypot(*middles[n] - badge.place) * tile > 11]
            arrows = [_Mark(n, shapes.turned(arrow, angles[n]), middles[n]) for n in moves]
            laid.append(_Laid(points, arrows, badge))
        return laid


def _arrow_moves(track: NDArray[np.float64], tile: float, marked: set[Tile]) -> list[int]:
    """Moves spaced along a track, but not on a spot that is `marked` with an arrow already."""
    every = max(round(ARROW_GAP / tile), 2)
    spots = ((track[1:] + track[:-1]) * min(tile / 28, 1)).round().astype(int).tolist()
    moves, due = [], min(every, len(spots)) // 2
    for move, (x, y) in enumerate(spots):
        if move >= due and (x, y) not in marked:
            marked.add((x, y))
            moves.append(move)
            due = move + every
    return moves


def _lanes(
    tracks: Sequence[NDArray[np.float64]], block: int
) -> tuple[list[int], list[NDArray[np.intp]]]:
    """The first free lane for each track, and how many tracks pass each of its tiles."""
    blocks = [(track // block @ (1, 1 << 20)).tolist() for track in tracks]
    lanes: list[int] = []
    used: dict[float, list[int]] = {}
    for passed in blocks:
        between = set(passed) - {passed[0], passed[-1]}
        shared = {lane for place in between for lane in used.get(place, ())}
        lanes.append(next(lane for lane in count() if lane not in shared))
        for place in between:
            used.setdefault(place, []).append(lanes[-1])
    users = [np.array([len(used.get(place, ())) for place in passed]) for passed in blocks]
    return [lane % MOST_LANES for lane in lanes], users


def _quietest(
    places: NDArray[np.float64], crowd: NDArray[np.intp], others: NDArray[np.float64], room: float
) -> int:
    """Where a badge is clear of other marks, off other lines, and early on its own."""
    tried = np.arange(0, len(places), 1 + len(places) // 400)
    nearest = np.linalg.norm(places[tried, None] - others, axis=2).min(axis=1)
    scores = 20 * np.maximum(1 - nearest / (2 * room), 0) + crowd[tried]
    return int(tried[np.argmin(scores + np.abs(tried / len(places) - 0.35))])
