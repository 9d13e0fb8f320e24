"""The options of `labrider new world` and `labrider new mission` that generate a hospital."""

import argparse

from labrider.cli import common

FOR_A_DAY = {
    "robots": "how many robots (default: 3)",
    "floors": "how many floors, joined by lifts (default: 1)",
    "requests": "about how many in 24 hours (default: 100 for each robot)",
}
OPTIONS = ("seed", "size", "doors", "closures", "people", "unknown", *FOR_A_DAY)


def add_arguments(parser: argparse.ArgumentParser, kind: str) -> None:
    group = parser.add_argument_group("any of these generates a hospital")
    group.add_argument("--seed", type=int, metavar="N", help="which one (default: 0)")
    group.add_argument("--size", type=common.size, metavar="WxH", help="in tiles, from 12x10 up")
    group.add_argument("--doors", action="store_true", default=None, help="give rooms doors")
    if kind == "world":
        group.add_argument("--floors", type=int, metavar="N", help=FOR_A_DAY["floors"])
        return
    for name in ("closures", "people"):
        about = f"add {name} (2 if no number is given)"
        group.add_argument(f"--{name}", type=int, nargs="?", const=2, metavar="N", help=about)
    about = "the robot starts without the floor plan"
    group.add_argument("--unknown", action="store_true", default=None, help=about)
    group = parser.add_argument_group("any of these makes it a day of random requests for a fleet")
    for name, about in FOR_A_DAY.items():
        group.add_argument(f"--{name}", type=int, metavar="N", help=about)


def generated(args: argparse.Namespace) -> str | None:
    """The file's text, or None if no option asks for a generated one."""
    given = {name: value for name in OPTIONS if (value := getattr(args, name, None)) is not None}
    if not given:
        return None
    from labrider.formats.generated_mission import generated_mission_to_yaml, keys_to_yaml
    from labrider.formats.world_file import world_to_yaml
    from labrider.generator import hospital_day, hospital_mission

    seed = given.pop("seed", 0)
    if given.keys() & FOR_A_DAY:
        day = hospital_day(seed, **given)
        return keys_to_yaml(day["world"] if args.kind == "world" else day)
    mission = hospital_mission(seed, **given)
    return (
        world_to_yaml(mission.world) if args.kind == "world" else generated_mission_to_yaml(mission)
    )
