"""Pictures of mazes, with one pixel or many to a cell."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from labrider.errors import FileError
from labrider.formats.image import read_colours
from labrider.formats.maze_shape import Walls, gap_ends, looks_inverted
from labrider.model import World
from labrider.model.world import rows_of

SMALL = 128  # tiles a side: a picture with no more is a maze, however its walls stand
VIVID = 96  # a pixel whose channels differ by this much is a colour, not a grey


def read_picture(path: Path, walls: str | None = None) -> tuple[World, bool]:
    """The world, and whether cells were found. If they were not, each pixel is a tile."""
    colour = (walls or "black").strip().lower()
    if colour not in ("black", "white"):
        raise FileError(path, "for a picture, --walls is black or white.")
    pixels = read_colours(path)
    ink = _ink(255 - pixels if colour == "white" else pixels)
    if ink.all() or not ink.any():
        raise FileError(path, f"the picture is all {'wall' if ink.all() else 'floor'}.")
    if not walls and looks_inverted(_distinct(_distinct(ink).T)):
        problem = "the white parts are shaped like a maze's walls, but black is the usual wall."
        raise FileError(path, f"{problem} Use plan or import with --walls white or --walls black.")

    ink = _cropped(ink)
    lattice = _on_lattice(ink)
    tiles, thin = lattice or (_unscaled(ink), False)
    world = World(rows_of(tiles), path.stem, gap_ends(tiles), thin_walls=thin)
    return world, bool(lattice) or max(tiles.shape) <= SMALL


def _ink(pixels: NDArray[np.uint8]) -> Walls:
    """The wall pixels. In a black maze, a coloured mark or solution is not a wall."""
    red, green, blue = np.moveaxis(pixels, 2, 0)
    low, high = np.minimum(np.minimum(red, green), blue), np.maximum(np.maximum(red, green), blue)
    black: Walls = high < 128
    coloured: Walls = (high - low >= VIVID) & ~black
    return black if black.sum() * 2 > coloured.sum() else black | coloured


def _distinct(ink: Walls) -> Walls:
    """Without each column that repeats the one before it."""
    return ink[np.r_[True, (ink[1:] != ink[:-1]).any(axis=1)]]


def _cropped(ink: Walls) -> Walls:
    """Without the margin round the outer wall, where a route could otherwise go."""
    spans = []
    for counts in ink.sum(axis=1), ink.sum(axis=0):
        long_lines = np.flatnonzero(counts >= 0.6 * counts.max())
        spans.append(slice(long_lines[0], long_lines[-1] + 1))
    inside = ink[tuple(spans)]
    walled = (
        min(side.mean() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1])) > 0.55
    )
    whole = inside.sum() > 0.9 * ink.sum() and inside.size * 8 > ink.size
    return inside if walled and whole and not inside.all() else ink


def _on_lattice(ink: Walls) -> tuple[Walls, bool] | None:
    """A tile for each wall and each cell, and whether walls are thin, if they stand evenly."""
    across, up = _bands(ink), _bands(ink.T)
    if across is None or up is None or abs(across[2] - up[2]) > 1.5:
        return None
    middles = [((edges[:-1] + edges[1:]) / 2).astype(int) for edges in (across, up)]
    tiles = ink[np.ix_(*middles)]

    # The tiles must give the picture back, apart from blur along their edges and small marks.
    cores, owners = [], []
    for edges in across, up:
        centres = np.arange(round(edges[-1])) + 0.5
        owner = np.searchsorted(edges, centres, "right") - 1
        room = np.minimum(centres - edges[owner], edges[owner + 1] - centres)
        cores.append(room >= np.diff(edges)[owner] / 4)
        owners.append(owner[cores[-1]])
    wrong = ink[np.ix_(*cores)] != tiles[np.ix_(*owners)]
    if thin := bool(across[1] < 0.4 * across[2]):
        # Lines often stop short of a corner, so a post is wall if any wall beside it is.
        wrong[np.ix_(*(owner % 2 == 0 for owner in owners))] = False
        near = np.pad(tiles, 1)
        beside = near[2:, 1:-1] | near[:-2, 1:-1] | near[1:-1, 2:] | near[1:-1, :-2]
        tiles[::2, ::2] |= beside[::2, ::2]
    if wrong.mean() > 0.005 or tiles[1::2, 1::2].mean() > 0.5:
        return None
    return tiles, thin


def _bands(ink: Walls) -> NDArray[np.float64] | None:
    """Where the walls and cells begin along one axis, and where the last wall ends."""
    length = len(ink)
    thickness = int(np.argmin(ink.mean(axis=1) > 0.55))
    changes = (ink[1:] != ink[:-1]).sum(axis=1)
    edges = np.flatnonzero(changes > 0.15 * changes.max(initial=0)) + 1
    for cells in range(2, min(len(edges), length // (thickness + 1)) + 1) if thickness else ():
        pitch = (length - thickness) / cells
        slack = 0 if pitch < 5 else min(1.5, pitch / 7)
        offsets = (edges + slack) % pitch - slack
        if (offsets <= thickness + slack).all():
            starts = np.arange(cells + 1) * pitch
            return np.stack([starts, starts + thickness], axis=1).ravel()
    return None


def _unscaled(ink: Walls) -> Walls:
    """One pixel of each block, if the picture is made of equal square blocks."""
    edges = [np.flatnonzero((side[1:] != side[:-1]).any(axis=1)) + 1 for side in (ink, ink.T)]
    scale = np.gcd.reduce(np.concatenate([*edges, ink.shape]))
    return ink[::scale, ::scale]
