"""Puts the lab together, as the files of a static site."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from html import escape
from importlib.metadata import distribution
from pathlib import Path

import msgspec
import yaml

from labrider.errors import FileError, InputError
from labrider.exercises.checking import public_tasks
from labrider.exercises.course import BUNDLED_COURSE, load_course
from labrider.exercises.exercise import SOLUTION, STARTER, Exercise
from labrider.exercises.host import grading_host
from labrider.exercises.lesson_page import Lesson, Step, read_lesson
from labrider.exercises.packed import pack
from labrider.formats import load_mission
from labrider.formats.bundled import shipped
from labrider.formats.files import read_text, write_whole
from labrider.lab import vendor
from labrider.lab.menu import Offer, exercise_menu, suits
from labrider.views.page import player_script

Site = dict[str, bytes]  # each file by its path

PACKAGE = Path(__file__).parents[1]
WEB = Path(__file__).with_name("web")
ARCHIVE = "labrider.zip"  # no other site has one, so it also marks a folder as a lab


def build_site(
    course_name: str | None = None, mission_names: Sequence[str] = (), offline: bool = False
) -> Site:
    """Missions that are named take the place of those that an exercise offers to run."""
    course = load_course(course_name or BUNDLED_COURSE)
    for name in mission_names:
        mission = load_mission(name)
        if not any(suits(exercise, mission) for exercise in course.exercises):
            driver = "a dispatcher" if mission.is_fleet else "a controller"
            raise InputError(f'"{name}" needs {driver}, and no exercise of this course writes one.')
    packed: Site = {}
    exercises = {}
    for exercise in course.exercises:
        with grading_host() as host:
            tasks = list(public_tasks(exercise, host))
        menu = exercise_menu(exercise, tasks, mission_names, with_bundled=not course_name)
        files = pack(exercise, tasks)
        files |= {f"menu/{n}.json": msgspec.json.encode(each.task) for n, each in enumerate(menu)}
        packed |= {f"lab/{exercise.name}/{name}": data for name, data in files.items()}
        exercises[exercise.name] = _described(exercise, menu)
    if len(files_used := {each.file for each in course.exercises}) < len(course.exercises):
        raise InputError(f'two exercises have one "file": {", ".join(sorted(files_used))}.')
    lessons = list(map(_lesson, course.exercises))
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
        "version": zlib.crc32(site[ARCHIVE]),  # ticks from another version are not brought back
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


def _lesson(exercise: Exercise) -> Lesson:
    """It has at least one step, and the solution as its last if the exercise shows that."""
    lesson, settings = read_lesson(exercise), exercise.settings

    def add_step(title: str, html: str) -> None:
        lesson.steps.append(Step(title, "", f"<h2>{escape(title)}</h2>{html}", exercise.name, None))

    if not lesson.steps:
        add_step(settings.title, f"<p>{escape(settings.about)}</p>")
    if settings.show_solution:
        code = f"<pre><code>{escape(read_text(exercise.folder / SOLUTION))}</code></pre>"
        add_step("A solution", f"<details><summary>Show it</summary>{code}</details>")
    return lesson


def _described(exercise: Exercise, menu: list[Offer]) -> dict[str, object]:
    """What the page needs to know of an exercise before Python has started."""
    settings, folder = exercise.settings, exercise.folder
    return {
        "title": settings.title,
        "writes": settings.writes,
        "file": exercise.file,
        "starter": _without_commands(read_text(folder / STARTER)),
        "missions": [{"title": offer.title, "about": offer.about} for offer in menu],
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
