"""A function of a grid and two cells: tried on many grids, and shown a small one that it fails."""
