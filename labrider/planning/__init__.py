"""Searches over arrays of cells. Nothing here knows about robots' files or pictures."""

from labrider.planning.distance_field import DistanceField
from labrider.planning.flood import flood_fill
from labrider.planning.grid import Cell, Grid
from labrider.planning.route import Route, Trace
from labrider.planning.search import ALGORITHMS, HEURISTICS, find_path

__all__ = [
    "ALGORITHMS",
    "HEURISTICS",
    "Cell",
    "DistanceField",
    "Grid",
    "Route",
    "Trace",
    "find_path",
    "flood_fill",
]
