"""The A* exercise: tries a student's `astar` on many grids, and shows a small one that it fails."""
