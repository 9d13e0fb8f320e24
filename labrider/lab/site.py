"""Puts the lab together, as the files of a static site."""

import io
import zipfile
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

import msgspec
import yaml

from labrider.errors import FileError
from labrider.exercises.lesson.runs import PRACTICE_SEEDS
from labrider.formats import load_mission
from labrider.formats.bundled import bundled, shipped, summary
from labrider.formats.files import write_whole
from labrider.lab import vendor
from labrider.lab.lesson_steps import lesson_steps
from labrider.model import Mission
from labrider.policies.itinerary import plan_itinerary
from labrider.views.page import player_script

Site = dict[str, bytes]  # each file by its path

PACKAGE = Path(__file__).parents[1]
WEB = Path(__file__).with_name("web")
ARCHIVE = "labrider.zip"  # no other site has one, so it also marks a folder as a lab
EXERCISES = {"lesson": ("my_robot.py", "controller.py"), "astar": ("astar.py", "astar.py")}


def build_site(mission_names: Sequence[str] = (), offline: bool = False) -> Site:
    """With no missions named, it has the bundled ones and those that checkpoint 6 tries."""
    known = bundled("missions")
    names = mission_names or [*known, *(f"practice-{seed}" for seed in PRACTICE_SEEDS)]
    missions = {
        name: load_mission(name if mission_names else known.get(name, name)) for name in names
    }
    copies = vendor.fetch_copies() if offline else {}

    site = {file.name: file.read_bytes() for file in WEB.iterdir()}
    site |= {f"vendor/{name}": data for name, data in copies.items()}
    site |= _files("images/lesson", shipped("docs/images/lesson"), "*.png")
    site |= {"player.js": player_script().encode(), ARCHIVE: _archive(list(missions.values()))}

    def download(part: vendor.Part) -> dict[str, object]:
        address = f"vendor/{part.name}" if offline else part.address
        size = len(copies[part.name]) if offline else part.kilobytes * 1000
        return {"name": part.name, "address": address, "bytes": size}

    ours = {"name": ARCHIVE, "address": ARCHIVE, "bytes": len(site[ARCHIVE])}
    steps = lesson_steps(shipped("docs/lesson.md").read_text("utf-8"))
    contents = {
        "editor": [*map(download, vendor.EDITOR)],
        "python": [*map(download, vendor.INTERPRETER), ours],
        "missions": [
            {"name": mission.name or name, "about": summary(known[name]) if name in known else ""}
            for name, mission in missions.items()
        ],
        "exercises": {
            exercise: {"file": file, "starter": _starter(starter)}
            for exercise, (file, starter) in EXERCISES.items()
        },
        "steps": [step._asdict() for step in steps],
    }
    return site | {"lab.json": msgspec.json.encode(contents)}


def check_folder(folder: Path) -> None:
    """Refuse, before any work, a place where the site cannot go or would replace someone's page."""
    if not (folder / ARCHIVE).is_file():
        ours = [*(file.name for file in WEB.iterdir()), "player.js", "lab.json", "vendor", "images"]
        if taken := [name for name in sorted(ours) if (folder / name).exists()]:
            problem = f'it holds "{taken[0]}", which is not part of a lab. Choose another folder.'
            raise FileError(folder, problem)
    if folder.exists() and not folder.is_dir():
        raise FileError(folder, "this is a file. The lab needs a folder, such as site/.")


def write_site(site: Site, folder: Path) -> None:
    # The archive goes first, so that a half-written site is still known as a lab.
    for name in sorted(site, key=lambda name: name != ARCHIVE):
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(folder, f"cannot make the folder: {error.strerror}.") from None
        write_whole(folder / name, site[name])


def _starter(name: str) -> str:
    """Without the lines that give commands for a terminal."""
    lines = (PACKAGE / "starters" / name).read_text("utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if "FILE" not in line).replace("#\n#\n", "#\n").lstrip()


def _archive(missions: list[Mission]) -> bytes:
    """LabRider as the browser imports it. Missions are resolved here, so any map format works."""
    files = _files("labrider", PACKAGE, "**/*.py")
    for kind in ("missions", "worlds"):
        files |= _files(f"labrider/bundled/{kind}", shipped(kind), "*")
    for number, mission in enumerate(missions):
        planned = mission, plan_itinerary(mission)
        files[f"labrider/bundled/lab/{number}.json"] = msgspec.json.encode(planned)
    # PyYAML has no wheel for the browser, and works without its compiled part.
    files |= _files("yaml", Path(yaml.__file__).parent, "*.py")
    for file in distribution("pyyaml").files or ():
        if file.name == "LICENSE":
            files["yaml/LICENSE"] = file.read_binary()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _files(prefix: str, folder: Path, pattern: str) -> Site:
    found = sorted(folder.glob(pattern))
    return {f"{prefix}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in found}
