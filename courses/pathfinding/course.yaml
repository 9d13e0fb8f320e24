title: Path finding
exercises: [lesson, astar, search, explore, dispatch]
