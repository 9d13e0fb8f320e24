"""Puts the lab together, as the files of a static site."""

import io
import re
import zipfile
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

import msgspec
import yaml
from msgspec.structs import replace

from labrider.errors import FileError, InputError
from labrider.exercises.checking import public_tasks
from labrider.exercises.course import BUNDLED_COURSE, load_course
from labrider.exercises.exercise import SOLUTION, STARTER, Exercise
from labrider.exercises.host import grading_host
from labrider.exercises.kinds.kind import Task
from labrider.exercises.lesson_page import read_lesson
from labrider.exercises.packed import pack
from labrider.exercises.tasks import bare_task
from labrider.formats import load_mission
from labrider.formats.bundled import bundled, shipped, summary
from labrider.formats.files import read_text, write_whole
from labrider.lab import vendor
from labrider.model import Mission
from labrider.views.page import player_script

Site = dict[str, bytes]  # each file by its path

PACKAGE = Path(__file__).parents[1]
WEB = Path(__file__).with_name("web")
ARCHIVE = "labrider.zip"  # no other site has one, so it also marks a folder as a lab


def build_site(
    course_name: str | None = None, mission_names: Sequence[str] = (), offline: bool = False
) -> Site:
    """Missions that are named take the place of those that a robot's exercise offers to run."""
    course = load_course(course_name or BUNDLED_COURSE)
    given = {name: _offered(name) for name in mission_names}
    packed: Site = {}
    exercises = {}
    for exercise in course.exercises:
        with grading_host() as host:
            tasks = list(public_tasks(exercise, host))
        menu = _menu(exercise, tasks, given, with_bundled=not course_name)
        files = pack(exercise, tasks)
        files |= {f"menu/{n}.json": msgspec.json.encode(task) for n, (task, _) in enumerate(menu)}
        packed |= {f"lab/{exercise.name}/{name}": data for name, data in files.items()}
        exercises[exercise.name] = _described(exercise, menu)
    if len(files_used := {each.file for each in course.exercises}) < len(course.exercises):
        raise InputError(f'two exercises have one "file": {", ".join(sorted(files_used))}.')
    lessons = [read_lesson(exercise) for exercise in course.exercises]
    copies = vendor.fetch_copies() if offline else {}

    site = {file.name: file.read_bytes() for file in WEB.iterdir()}
    site |= {f"vendor/{name}": data for name, data in copies.items()}
    site |= {name: file.read_bytes() for each in lessons for name, file in each.pictures.items()}
    site |= {"player.js": player_script().encode(), ARCHIVE: _archive(packed)}

    def download(part: vendor.Part) -> dict[str, object]:
        address = f"vendor/{part.name}" if offline else part.address
        size = len(copies[part.name]) if offline else part.kilobytes * 1000
        return {"name": part.name, "address": address, "bytes": size}

    ours = {"name": ARCHIVE, "address": ARCHIVE, "bytes": len(site[ARCHIVE])}
    contents = {
        "title": course.title,
        "editor": [*map(download, vendor.EDITOR)],
        "python": [*map(download, vendor.INTERPRETER), ours],
        "exercises": exercises,
        "steps": [step._asdict() for lesson in lessons for step in lesson.steps],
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


def _offered(name: str) -> tuple[Mission, str]:
    """A mission, and what it is about."""
    mission, file = load_mission(name), Path(name)
    file = file if file.is_file() else bundled("missions").get(name.lower(), file)
    named = replace(mission, name=mission.name or file.stem)
    return named, summary(file) if file.is_file() and read_text(file).startswith("#") else ""


def _menu(
    exercise: Exercise, tasks: list[Task], given: dict[str, tuple[Mission, str]], with_bundled: bool
) -> list[tuple[Task, str]]:
    """The missions that Run offers: those that Check tries, and more for a robot."""
    known, drives = bundled("missions"), exercise.settings.writes == "controller"
    if drives and given:
        return [(bare_task(exercise, mission), about) for mission, about in given.values()]
    others = [_offered(str(file)) for file in known.values()] if drives and with_bundled else []
    about = {mission.name: text for mission, text in others}
    menu = [(task, about.get(task.name, "")) for task in tasks if task.mission]
    new = [each for each in others if each[0].name not in {task.name for task in tasks}]
    own = len(exercise.settings.missions)
    more = [(bare_task(exercise, mission), text) for mission, text in new if not mission.is_fleet]
    return [*menu[:own], *more, *menu[own:]]


def _described(exercise: Exercise, menu: list[tuple[Task, str]]) -> dict[str, object]:
    """What the page needs to know of an exercise before Python has started."""
    settings, folder = exercise.settings, exercise.folder
    return {
        "title": settings.title,
        "about": settings.about,
        "writes": settings.writes,
        "function": exercise.function,
        "file": exercise.file,
        "starter": _without_commands(read_text(folder / STARTER)),
        "solution": read_text(folder / SOLUTION) if settings.show_solution else None,
        "missions": [{"name": task.name, "about": about} for task, about in menu],
        "checks": [
            {"name": check.name, "title": check.title, "challenge": check.challenge}
            for check in exercise.all("check")
        ],
    }


def _without_commands(starter: str) -> str:
    """A comment that begins with "labrider" is a command for a terminal."""
    return re.sub(r"(?m)^#\s+labrider .*\n", "", starter).replace("#\n#\n", "#\n").lstrip()


def _archive(exercises: Site) -> bytes:
    """LabRider as the browser imports it. Missions are resolved here, so any map format works."""
    code = _files("labrider", PACKAGE, "**/*.py")
    # Those two folders hold solutions.
    left_out = "labrider/bundled/", "labrider/starters/"
    files = {name: data for name, data in code.items() if not name.startswith(left_out)}
    for kind in ("missions", "worlds"):
        files |= _files(f"labrider/bundled/{kind}", shipped(kind), "*")
    files |= {f"labrider/bundled/{name}": data for name, data in exercises.items()}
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
