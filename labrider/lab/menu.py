"""The missions that Run offers for an exercise, each with its title and description."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from labrider.exercises.course import default_exercise
from labrider.exercises.exercise import Exercise
from labrider.exercises.kinds.kind import Task
from labrider.exercises.tasks import bare_task, mission_file
from labrider.formats import load_mission
from labrider.formats.bundled import bundled
from labrider.formats.files import read_text
from labrider.model import Mission

# Sentences about commands, options and built-in controllers, none of which the lab has.
FOR_A_TERMINAL = re.compile(r"\blabrider [a-z]|\s--[a-z]|^Compare \w+ with \w+\.")
PRACTICE = "A generated mission, like those that your work is marked on."


class Offer(NamedTuple):
    task: Task
    title: str
    about: str
    file: str = ""  # which tells it from another of the same title


def exercise_menu(
    exercise: Exercise, tasks: Sequence[Task], given: Sequence[str], with_bundled: bool
) -> list[Offer]:
    """Those that Check tries, unless any that are `given` suit the exercise."""
    menu = _offers(exercise, given)
    if not menu:
        files = [mission_file(exercise, name) for name in exercise.settings.missions]
        own, practice = tasks[: len(files)], tasks[len(files) :]
        menu = [_offer(task, file) for task, file in zip(own, files, strict=True)]
        titles = {task.name for task in own}
        if with_bundled and exercise.settings.writes == "controller":
            menu += [offer for offer in _bundled_offers() if offer.task.name not in titles]
        menu += [Offer(task, task.name, PRACTICE) for task in practice if task.mission]
    return _told_apart(menu)


def suits(exercise: Exercise, mission: Mission) -> bool:
    takes = {"controller": not mission.is_fleet, "dispatcher": not mission.is_round}
    return takes.get(exercise.settings.writes, False)


@cache
def _bundled_offers() -> list[Offer]:
    """Planned once, since they are the same for every controller."""
    return _offers(default_exercise(), list(bundled("missions").values()))


def _offers(exercise: Exercise, names: Sequence[str | Path]) -> list[Offer]:
    offers = []
    for name in dict.fromkeys(names):
        mission, file = load_mission(name), Path(name)
        file = file if file.is_file() else bundled("missions").get(str(name).lower(), file)
        if suits(exercise, mission):
            named = replace(mission, name=mission.name or file.stem)
            offers.append(_offer(bare_task(exercise, named), file))
    return offers


def _offer(task: Task, file: str | Path) -> Offer:
    about = _description(read_text(Path(file))) if Path(file).is_file() else ""
    return Offer(task, task.name, about, Path(file).name)


def _description(text: str) -> str:
    """The comment that a mission file begins with."""
    comment = takewhile(lambda line: line.startswith("#"), text.lstrip().splitlines())
    joined = " ".join(line.lstrip("#").strip() for line in comment)
    sentences = re.split(r"(?<=[.?!])\s+", joined)
    return " ".join(sentence for sentence in sentences if not FOR_A_TERMINAL.search(sentence))


def _told_apart(menu: list[Offer]) -> list[Offer]:
    """Missions of one title get their files' names, and numbers if those are the same too."""
    titles = Counter(offer.title for offer in menu)
    pairs = Counter((offer.title, offer.file) for offer in menu)
    seen: Counter[str] = Counter()
    told = []
    for offer in menu:
        seen[offer.title] += 1
        suffix = offer.file if pairs[offer.title, offer.file] == 1 else ""
        title = f"{offer.title} ({suffix or seen[offer.title]})"
        told.append(offer._replace(title=title) if titles[offer.title] > 1 else offer)
    return told
