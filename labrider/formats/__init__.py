"""Opens worlds and missions, by path or by bundled name."""

import os
import re
from pathlib import Path

from labrider.errors import FileError, InputError, did_you_mean
from labrider.formats.bundled import Kind, bundled
from labrider.formats.document import Document
from labrider.formats.files import YAML_SUFFIXES
from labrider.formats.mission_file import read_mission
from labrider.formats.world_file import WorldFile, read_world
from labrider.model import Mission, World

PathLike = str | os.PathLike[str]

PRACTICE_NAME = re.compile(r"practice-(\d{1,20})")


def load_world(path: PathLike, walls: str | None = None) -> World:
    """Open a LabRider world, a ROS map or any maze. `walls` names a maze's wall symbols."""
    return _open_world(path, Path(), walls)


def load_mission(path: PathLike) -> Mission:
    """Open a mission file. `practice-N` is the generated 12×10 mission with seed N."""
    if practice := PRACTICE_NAME.fullmatch(os.fspath(path)):
        from labrider.generator import practice_mission

        return practice_mission(int(practice[1]))
    file = _find(path, Path(), "missions")
    if file.suffix.lower() == ".py":
        raise FileError(file, f"this is a script, not a mission. Run it with: -c {file}")
    document = Document(file)
    document.check_version()
    if "world" not in document.data and document.data.keys() & {"grid", "image"}:
        raise document.error(
            f'this is a world, not a mission. A mission is a file with "world: {file.name}", '
            'a "start" and "deliveries".'
        )
    return read_mission(document, lambda name: _open_world(name, file.parent))


def _open_world(name: PathLike, folder: Path, walls: str | None = None) -> World:
    file = _find(name, folder, "worlds")
    if file.suffix.lower() not in YAML_SUFFIXES:
        from labrider.formats.maze import read_maze

        return read_maze(file, walls)
    if walls:
        raise FileError(file, "--walls is for a maze, and this file says what its walls are.")
    document = Document(file)
    if "image" in document.data:
        from labrider.formats.ros import read_ros_map

        return read_ros_map(document)
    document.check_version()
    if "deliveries" in document.data:
        raise document.error("this is a mission, where a world is needed.", "deliveries")
    return read_world(document, document.convert(WorldFile))


def _find(name: PathLike, folder: Path, kind: Kind) -> Path:
    """The user's own file if there is one, or else the bundled one of that name."""
    written = os.fspath(name)
    file = folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111 - never raises
    if os.path.isfile(file):  # noqa: PTH113 - likewise
        return file
    names = bundled(kind)
    if written.strip().lower() in names:
        return names[written.strip().lower()]
    other_kind: Kind = "worlds" if kind == "missions" else "missions"
    if written.strip().lower() in bundled(other_kind):
        problem = f'"{written}" is a {other_kind[:-1]}, where a {kind[:-1]} is needed.'
        raise InputError(f"{problem} The bundled {kind} are {', '.join(names)}.")
    nearby = [other.name for other in folder.glob("*.y*ml")]
    advice = did_you_mean(written, [*names, *nearby]) or ' "labrider list" shows the bundled ones.'
    raise InputError(f'there is no {kind[:-1]} file "{file}".{advice}')
