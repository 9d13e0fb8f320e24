"""Opens worlds and missions, by path or by bundled name."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from labrider.errors import FileError, InputError, did_you_mean
from labrider.formats.bundled import BundleKind, beside, bundled
from labrider.formats.document import Document
from labrider.formats.files import YAML_SUFFIXES
from labrider.formats.mission_file import MissionReader
from labrider.formats.mission_keys import MissionFile
from labrider.formats.site_file import read_site
from labrider.formats.world_file import WorldFile
from labrider.model import Mission, Site, World

PathLike = str | os.PathLike[str]
Source = PathLike | Mapping[str, Any]  # a file, a bundled name, or a dict with a file's keys

GENERATED_NAME = re.compile(r"(practice|exam)-(\d{1,20})")


def load_world(source: Source, walls: str | None = None) -> World | Site:
    """Open a LabRider world, a ROS map or any maze. `walls` names a maze's wall symbols.

    A world of several floors gives a `Site`, whose `floors` are worlds.
    """
    site = _open_site(source, Path(), walls)
    return site if len(site.floors) > 1 else site.floors[0]


def load_floor(source: Source, walls: str | None = None) -> World:
    """Open any kind of map of one floor."""
    return _open_site(source, Path(), walls, one_floor=True).floors[0]


def load_mission(source: Source, robots: int | None = None, seed: int | None = None) -> Mission:
    """Open a mission. `practice-N` and `exam-N` are generated 12×10 missions, with seed N.

    `robots` and `seed` override the file's own.
    """
    if not isinstance(source, Mapping) and (named := GENERATED_NAME.fullmatch(os.fspath(source))):
        from labrider.generator import exam_mission, practice_mission

        if robots not in (None, 1):
            raise InputError("a generated mission is for one robot.")
        return (exam_mission if named[1] == "exam" else practice_mission)(int(named[2]))
    return open_mission(source).mission(robots, seed)


def open_mission(source: Source) -> MissionReader:
    site = None
    if isinstance(source, Mapping):
        if isinstance(world := source.get("world"), World | Site):
            site = world if isinstance(world, Site) else _site_of(world)
        document = Document(Path("mission"), {**source, "world": ""} if site else source)
    else:
        path = _find(source, Path(), "missions")
        if path.suffix.lower() == ".py":
            raise FileError(path, f"this is a script, not a mission. Run it with: -c {path}")
        document = Document(path)
    document.check_version()
    if "world" not in document.data and document.data.keys() & {"grid", "image", "floors"}:
        raise document.error(
            f'this is a world, not a mission. A mission is a file with "world: '
            f'{document.path.name}", a "start" and "deliveries".'
        )
    file = document.convert(MissionFile)
    if site is None and isinstance(file.world, str):
        with document.at("world"):
            site = _open_site(file.world, document.path.parent)
    elif isinstance(file.world, WorldFile):
        site = _read_site(document, file.world, "world")
    assert site
    return MissionReader(document, file, site)


def _open_site(
    source: Source, folder: Path, walls: str | None = None, one_floor: bool = False
) -> Site:
    if isinstance(source, Mapping):
        document = Document(Path("world"), source)
    elif (path := _find(source, folder, "worlds")).suffix.lower() in YAML_SUFFIXES:
        document = Document(path)
    else:
        from labrider.formats.maze import read_maze

        return _site_of(read_maze(path, walls))
    if walls:
        raise FileError(document.path, "--walls is for a maze; this file says what its walls are.")
    if "image" in document.data:
        from labrider.formats.ros import read_ros_map

        return _site_of(read_ros_map(document))
    document.check_version()
    if "deliveries" in document.data:
        raise document.error("this is a mission, where a world is needed.", "deliveries")
    if one_floor and "floors" in document.data:
        raise document.error("this world has floors, where one floor's map is needed.", "floors")
    return _read_site(document, document.convert(WorldFile))


def _read_site(document: Document, file: WorldFile, *keys: str) -> Site:
    def open_floor(name: str) -> World:
        return _open_site(name, document.path.parent, one_floor=True).floors[0]

    return read_site(document, file, keys, open_floor)


def _site_of(world: World) -> Site:
    return Site((world,))


def _find(name: PathLike, folder: Path, kind: BundleKind) -> Path:
    """The user's own file if there is one, or else the bundled one of that name."""
    written = os.fspath(name)
    file = beside(folder, written)
    if os.path.isfile(file):  # noqa: PTH113 - unlike Path.is_file, it takes any name
        return file
    names = bundled(kind)
    if written.strip().lower() in names:
        return names[written.strip().lower()]
    other_kind: BundleKind = "worlds" if kind == "missions" else "missions"
    if written.strip().lower() in bundled(other_kind):
        problem = f'"{written}" is a {other_kind[:-1]}, where a {kind[:-1]} is needed.'
        raise InputError(f"{problem} The bundled {kind} are {', '.join(names)}.")
    nearby = [other.name for other in folder.glob("*.y*ml")]
    advice = did_you_mean(written, [*names, *nearby]) or ' "labrider list" shows the bundled ones.'
    raise InputError(f'there is no {kind[:-1]} file "{file}".{advice}')
