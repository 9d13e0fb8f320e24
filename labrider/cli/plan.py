"""`labrider plan`"""

import argparse
import json
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from labrider import views
from labrider.cli import common
from labrider.errors import FileError, InputError
from labrider.formats import load_floor
from labrider.formats.files import inputs_read, write_whole
from labrider.formats.maze_shape import default_ends
from labrider.formats.movingai import read_scenario
from labrider.formats.places import Point, locate
from labrider.model import Tile, World
from labrider.planning import ALGORITHMS, HEURISTICS, Route, find_path
from labrider.planning.comparison import Comparison, compare
from labrider.views.routes_text import print_routes, print_scenario
from labrider.views.terminal import echo, progress_bar

FORMATS = (".json", *views.STILL_FORMATS, ".gif", ".html")
METRES = r"([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)) ?m?"
POINT = re.compile(rf"(?:{{? *metres: *)?[(\[]? *{METRES} *[,; ] *{METRES} *[)\]]? ?m? *}}?", re.I)
EXAMPLES = """examples:
  labrider plan clinic --from Pharmacy --to 8,1
  labrider plan clinic --algorithm all --diagonal --out searches.png
  labrider plan maze.txt --algorithm astar --weight 3
  labrider plan carpets --algorithm my_search.py --algorithm astar --out search.gif
  labrider plan hospital.yaml --bare --out map.png
  labrider plan hospital.yaml --from 0,10m --to -4.5,-8m
  labrider plan arena.map --scen arena.map.scen"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # Without this, argparse takes the place -4.5,-8m for an option.
    parser._negative_number_matcher = re.compile(r"-[\d.]")
    about = "a world, a maze as text or a picture, a Moving AI map, a ROS map or a bundled name"
    parser.add_argument("map", metavar="MAP", help=about)
    about = "a letter, a station, a tile x,y or metres x,ym (default: S, or the first letter)"
    parser.add_argument("--from", dest="start", metavar="PLACE", help=about)
    about = "likewise (default: G, E or F, or the next letter)"
    parser.add_argument("--to", dest="goal", metavar="PLACE", help=about)
    about = f"{', '.join(ALGORITHMS)}, auto (the default), all, or a .py file with a search"
    about += "; repeat it to compare"
    parser.add_argument("--algorithm", action="append", metavar="NAME", help=about)
    parser.add_argument(
        "--diagonal", action="store_true", help="move to eight neighbours, not four"
    )
    parser.add_argument("--heuristic", type=str.lower, metavar="NAME", help=", ".join(HEURISTICS))
    about = "for astar: above 1 it is quicker, and its route up to W times as long"
    parser.add_argument("--weight", type=float, default=1.0, metavar="W", help=about)
    about = "solve a Moving AI scenario, and compare with its published lengths"
    parser.add_argument("--scen", type=Path, metavar="FILE", help=about)
    about = "draw the map alone in --out, with its axes, to pick places from"
    parser.add_argument("--bare", action="store_true", help=about)
    common.add_walls(parser)
    common.add_outputs(parser, FORMATS)


def main(args: argparse.Namespace) -> int:
    if args.bare:
        return _draw_bare(args)
    if args.scen:
        return _run_scenario(args)
    with inputs_read() as inputs:
        world = load_floor(args.map, args.walls)
    common.check_out(args, FORMATS, inputs)
    if args.out and not (args.start or args.goal or args.algorithm or default_ends(world)):
        return _draw_bare(args)
    start, goal = _ends(world, args.start, args.goal)
    pictures = [path for path in args.out if path.suffix.lower() != ".json"]
    options = args.diagonal, args.heuristic, args.weight
    names = _algorithms(args)
    built_in = [name for name in names if not _is_file(name)]
    comparison = compare(world.grid, start, goal, built_in, *options, trace=bool(pictures))
    own = {name: _own_search(name, world, start, goal, args) for name in names if _is_file(name)}
    comparison = comparison._replace(routes=own | comparison.routes)

    if not args.json:
        print_routes(world, start, goal, comparison)
    draw = partial(views.save_searches, world, comparison.routes, start, goal)
    _report(args, _summary(start, goal, comparison), draw)
    return int(not any(route.path for route in comparison.routes.values()))


def _run_scenario(args: argparse.Namespace) -> int:
    algorithm, *others = _algorithms(args)
    if _is_file(algorithm):
        raise InputError("--scen needs diagonal moves, which a search from a file does not have.")
    if others or args.start or args.goal:
        raise InputError(
            "--scen takes one algorithm, and no --from or --to: the file has the ends."
        )
    with inputs_read() as inputs:
        world = load_floor(args.map, args.walls)
        problems = read_scenario(args.scen, world)
    common.check_out(args, [".json"], inputs)

    # Some published sets have ends on water or in trees, which are wall here.
    blocked = [each for each in problems if world.walls[each.start] or world.walls[each.goal]]
    problems = sorted(set(problems) - set(blocked), key=lambda problem: problem.line)
    if not problems:
        raise FileError(args.scen, f"every problem has an end on a wall of {world.name}.")
    mismatches = []
    options = algorithm, True, args.heuristic, args.weight
    with progress_bar("Solving", len(problems)) as advance:
        for problem in problems:
            cost = find_path(world.grid, problem.start, problem.goal, *options).cost
            if not problem.matches(cost):
                mismatches.append((problem, cost))
            advance()

    if not args.json:
        print_scenario(len(problems), mismatches, len(blocked))
    summary: dict[str, object] = {
        "problems": len(problems),
        "matched": len(problems) - len(mismatches),
        "mismatched_lines": [problem.line for problem, _ in mismatches],
        "blocked_lines": [problem.line for problem in blocked],
    }
    _report(args, summary)
    return int(bool(mismatches))


def _algorithms(args: argparse.Namespace) -> list[str]:
    # `auto` stays exact whatever the options are, so a heuristic or a weight chooses astar.
    asked = args.algorithm or ["astar" if args.heuristic or args.weight != 1 else "auto"]
    asked = [word if _is_file(word) else word.lower() for word in asked]
    names = (name for word in asked for name in (ALGORITHMS if word == "all" else [word]))
    return list(dict.fromkeys(names))


def _is_file(algorithm: str) -> bool:
    return algorithm.lower().endswith((".py", ".ipynb"))


def _own_search(
    file: str, world: World, start: Tile, goal: Tile, args: argparse.Namespace
) -> Route:
    """Run a file's `search`. What it prints, and any fault in its answer, are shown first."""
    from labrider.exercises.kinds.search.runs import search_once
    from labrider.runner.process import in_child

    if args.diagonal:
        raise InputError(f"{file} is given four neighbours of each cell. Leave out --diagonal.")
    run = search_once(Path(file), world, start, goal, in_child)
    stream = sys.stderr if args.json else sys.stdout
    echo(run.printed, stream)
    if run.failure and (run.ending or run.failure.cause != "gave-up"):
        echo(f"{run.failure.message}\n\n", stream)
    return run.route()


def _ends(world: World, start: str | None, goal: str | None) -> tuple[Tile, Tile]:
    """The two places, with the map's own ends standing in for any that were not given."""
    given = {"--from": start, "--to": goal}
    ends = {option: _free_tile(world, option, place) for option, place in given.items() if place}
    marked = default_ends(world)
    if start:
        marked[:2] = marked[1::-1]
    spare = [tile for tile in marked if tile not in ends.values()]
    missing = [option for option in given if option not in ends]
    if len(spare) < len(missing):
        raise InputError(
            f"give {' and '.join(missing[len(spare) :])}: a station, a tile such as 3,4, or metres "
            "such as 3,4m. To pick them from a picture, use --bare --out map.png."
        )
    ends.update(zip(missing, spare, strict=False))
    return ends["--from"], ends["--to"]


def _free_tile(world: World, option: str, place: str) -> Tile:
    point = None if place in world.stations else _point(place)
    try:
        tile = locate(world, point or place)
    except InputError as error:
        raise InputError(f"{option}: {error}{'' if point else _metres_advice(world)}") from None
    if point and world.walls[tile]:
        raise InputError(f"{option}: the point {point.metres} is in a wall, on the tile {tile}.")
    if world.walls[tile]:
        problem = f"the tile {tile} is a wall. Tiles count from the bottom left."
        raise InputError(f"{option}: {problem}{_metres_advice(world)}")
    return tile


def _point(place: str) -> Point | None:
    """Two numbers are metres if they have a unit or a decimal point. Otherwise they are a tile."""
    found = POINT.fullmatch(place.strip())
    if found and re.search("[.m]", place, re.IGNORECASE):
        return Point((float(found[1]), float(found[2])))
    return None


def _metres_advice(world: World) -> str:
    return "" if world.metres_are_tiles else " For metres, add m, as in 3,4m."


def _draw_bare(args: argparse.Namespace) -> int:
    if not args.out or args.start or args.goal or args.scen or args.algorithm:
        raise InputError("--bare draws no route. Give it only a picture, as in --out map.png.")
    with inputs_read() as inputs:
        world = load_floor(args.map, args.walls)
    common.check_out(args, (*views.STILL_FORMATS, ".html"), inputs)
    common.save_out(args, partial(views.save_map, world))
    if args.json:
        common.print_json({"width": world.width, "height": world.height, "tile": world.tile})
    common.announce_out(args)
    return 0


def _summary(start: Tile, goal: Tile, comparison: Comparison) -> dict[str, object]:
    routes = [
        {
            "algorithm": route.algorithm,
            "path": route.path,
            "cost": route.cost if route.path else None,
            "explored": route.explored,
            "shortest": comparison.is_shortest(route),
        }
        for route in comparison.routes.values()
    ]
    return {"start": start, "goal": goal, "routes": routes, "skipped": comparison.skipped}


def _report(
    args: argparse.Namespace, summary: dict[str, object], draw: Callable[[Path], None] | None = None
) -> None:
    def save(path: Path) -> None:
        if draw and path.suffix.lower() != ".json":
            draw(path)
        else:
            write_whole(path, json.dumps(summary) + "\n")

    common.save_out(args, save)
    if args.json:
        common.print_json(summary)
    common.announce_out(args)
