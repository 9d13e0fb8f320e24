"""Writes a generated mission as a mission file, with its world inside."""

from collections.abc import Mapping
from textwrap import indent

import yaml

from labrider.formats.world_file import world_to_yaml, yaml_text
from labrider.model import HEADINGS, Mission, Tile


class _Dumper(yaml.SafeDumper):
    """Writes grids as blocks, and repeats a list where YAML would use an alias."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(
            tag, value, "|" if "\n" in value else '"' if ":" in value else style
        )


def keys_to_yaml(keys: Mapping[str, object]) -> str:
    return yaml.dump(keys, Dumper=_Dumper, default_flow_style=None, sort_keys=False, width=96)


def generated_mission_to_yaml(mission: Mission) -> str:
    """Only what the generator makes: plain deliveries, one-tile closures and people."""
    names = mission.world.name_on

    def place(tile: Tile) -> str:
        return yaml_text(names[tile]) if tile in names else str(list(tile))

    lists = {
        "deliveries": [place(delivery.to.tile) for delivery in mission.requests],
        "closures": [
            f"{{at: {place(closure.corner)}, from: {closure.start}, until: {closure.until}}}"
            for closure in mission.closures
        ],
        "people": [
            f"{{route: [{', '.join(map(place, person.route))}], pace: {person.pace}}}"
            for person in mission.people
        ],
    }
    lines = [f"name: {yaml_text(mission.name)}", f"start: {place(mission.start)}"]
    lines.append(f"heading: {HEADINGS[mission.heading]}")
    lines += [] if mission.known else ["known: false"]
    for key, entries in lists.items():
        lines += [f"{key}:", *(f"  - {entry}" for entry in entries)] if entries else []
    return "\n".join([*lines, "world:", indent(world_to_yaml(mission.world), "  ")])
