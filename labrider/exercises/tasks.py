"""What an exercise tries scripts on: its own missions, generated ones, and their references."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from msgspec.structs import replace

from labrider.errors import FileError, InputError
from labrider.exercises.exercise import SETTINGS, SOLUTION, Exercise
from labrider.exercises.kinds.kind import Figures, Finished, Setup, Task
from labrider.exercises.rules import part_name
from labrider.exercises.settings import AMOUNT, Recipe
from labrider.formats import load_mission
from labrider.formats.bundled import DEFAULT, bundled
from labrider.formats.generated_mission import generated_mission_to_yaml
from labrider.generator import exam_mission, hospital_mission, practice_mission
from labrider.generator.single_round import SMALLEST
from labrider.interfaces import Limits
from labrider.model import Mission
from labrider.record.script import Script
from labrider.record.script_file import read_script
from labrider.runner.job import Host

LimitsFor = Callable[[Mission], Limits]


class Chosen(NamedTuple):
    """A mission that has been read or generated."""

    mission: Mission
    hidden: bool = False
    repeat: str | None = None


def own_missions(exercise: Exercise) -> list[Chosen]:
    missions = []
    for name in exercise.settings.missions:
        mission = load_mission(mission_file(exercise, name))
        stem = Path(name.replace("\\", "/")).stem
        missions.append(Chosen(replace(mission, name=mission.name or stem)))
    return missions


def mission_file(exercise: Exercise, name: str) -> str | Path:
    """A name is a file in the exercise's folder or a bundled mission, wherever the user is."""
    file, known = exercise.folder / name.replace("\\", "/"), bundled("missions")
    is_ours = not file.is_file() and (name.lower() in known or name.startswith("practice-"))
    return known.get(name.lower(), name) if is_ours else file


def usual_hidden(exercise: Exercise) -> int:
    return sum(recipe.count for recipe in exercise.settings.hidden)


def practice_missions(exercise: Exercise) -> Iterator[Chosen]:
    """Made like the hidden ones, from seeds that are no secret."""
    count = exercise.settings.practice
    recipes = _recipes(exercise, usual_hidden(exercise) if count is None else count)
    for seed, recipe in enumerate(recipes, 1):
        yield _generated(exercise, recipe, seed, f"practice-{seed}", hidden=False)


def hidden_missions(exercise: Exercise, seed: int, count: int) -> Iterator[Chosen]:
    for number, recipe in enumerate(_recipes(exercise, count), 1):
        # A script can see its mission, so nothing in one may lead to the seed or to the others.
        own_seed = derived_seed(seed, number)
        yield _generated(exercise, recipe, own_seed, f"hidden-{number}", hidden=True)


def make_tasks(
    exercise: Exercise,
    missions: Iterable[Chosen],
    host: Host | None,
    seed: int = 0,
    limits_for: LimitsFor = Limits.for_mission,
) -> Iterator[Task]:
    """`host` runs the solution where it is a reference; with None, those figures are left out."""
    if not exercise.kind.has_missions:
        yield Task("", None, limits_for(load_mission(bundled("missions")[DEFAULT])), seed=seed)
    seen: Counter[str] = Counter()
    for mission, hidden, repeat in missions:
        seen[name := mission.name or "mission"] += 1
        name = name if seen[name] == 1 else f"{name} ({seen[name]})"
        task = bare_task(exercise, replace(mission, name=name))
        if refusal := task.itinerary and task.itinerary.refusal:
            raise InputError(f'nobody could finish the mission "{name}": {refusal.message}')
        reference, limits = _reference(exercise, task, host), limits_for(mission)
        yield replace(task, reference=reference, limits=limits, hidden=hidden, repeat=repeat)


def bare_task(exercise: Exercise, mission: Mission) -> Task:
    """Enough to run a script on, but not to mark it."""
    limits = Limits.for_mission(mission)
    return Task(mission.name, mission, limits, itinerary=exercise.kind.plan(mission))


def can_be_marked(exercise: Exercise, task: Task) -> bool:
    """False where a reference needed the solution, and there was none."""
    return _sources(exercise).keys() <= task.reference.keys()


def run_tasks(
    exercise: Exercise,
    tasks: Iterable[Task],
    script: Script,
    host: Host,
    folder: Path | None = None,
    student_only: bool = True,
) -> Iterator[Finished]:
    """Each run, as it finishes. `folder` holds the script's own modules."""
    setup = Setup(script, host, folder, exercise.function, exercise.options, student_only)
    return exercise.kind.run(setup, tasks)


def _recipes(exercise: Exercise, count: int) -> Iterator[Recipe]:
    """Any number of missions keeps the recipes in about their proportions."""
    recipes: Sequence[Recipe] = exercise.settings.hidden if usual_hidden(exercise) else [Recipe()]
    places = [(n / r.count, i) for i, r in enumerate(recipes) for n in range(r.count)]
    return islice(cycle(recipes[index] for _, index in sorted(places)), count)


def _generated(exercise: Exercise, recipe: Recipe, seed: int, name: str, hidden: bool) -> Chosen:
    if recipe == Recipe(recipe.count):
        mission = exam_mission(seed) if hidden else practice_mission(seed)
        return Chosen(replace(mission, name=name), hidden, mission.name)
    try:
        generate = exercise.hook(recipe.generator) if recipe.generator else None
        keys = generate(seed) if generate else _hospital(recipe, seed)
        if not isinstance(keys, dict):
            raise InputError(f"{recipe.generator} must return a dict with a mission file's keys.")
        keys = keys | ({"robots": recipe.robots} if recipe.robots else {})
        keys |= {} if recipe.known else {"known": False}
        if "demand" in recipe.mission:
            keys.pop("deliveries", None)
        # The world's name and the seed of the demand must not give away the map's seed.
        keys = {"seed": derived_seed(seed) % 10**9} | keys | recipe.mission | {"name": name}
        return Chosen(load_mission(keys), hidden)
    except InputError as error:
        if isinstance(error, FileError) and error.file.endswith(".py"):
            raise
        problem = f'"hidden" makes a mission that is not valid: {error}'
        raise FileError(exercise.folder / SETTINGS, problem) from None


def _hospital(recipe: Recipe, seed: int) -> dict[str, Any]:
    size = SMALLEST
    if recipe.size:
        if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", recipe.size)):
            raise InputError('give "size" as the width and height in tiles, as in 40x30.')
        size = int(sides[1]), int(sides[2])
    mission = hospital_mission(seed, size, recipe.doors, recipe.closures, recipe.people)
    keys: dict[str, Any] = yaml.safe_load(generated_mission_to_yaml(mission))
    keys["world"]["name"] = "Hospital"
    return keys


def derived_seed(*parts: object) -> int:
    """A number that the parts settle, and from which none of them can be worked out."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:6])


def _sources(exercise: Exercise) -> dict[str, str]:
    """For each figure that the marks need, the number or the name of what gives it."""
    sources = dict.fromkeys(exercise.kind.from_solution, "solution")
    for name, part in exercise.measured.items():
        sources[name.replace("-", "_")] = part_name(part.reference or "solution")
    return sources


def _reference(exercise: Exercise, task: Task, host: Host | None) -> Figures:
    assert task.mission
    own: Callable[..., Figures] | None = exercise.hook("reference")
    reference = dict(own(task.mission, exercise.options)) if own else {}
    figures: dict[str, Figures] = {}
    for key, source in _sources(exercise).items():
        if key in reference or (source == "solution" and not host):
            continue
        if AMOUNT.fullmatch(source):
            figures[source] = {key: float(source)}
        elif source == "solution" and source not in figures:
            assert host
            figures[source] = _solution_figures(exercise, task, host)
        elif source not in figures:
            figures[source] = exercise.kind.references[source](task.mission)
        if (figure := figures[source].get(key)) is None:
            problem = f'"{source}" gives no {key} on the mission "{task.name}".'
            raise FileError(exercise.folder / SETTINGS, f"{problem} Choose another reference.")
        reference[key] = figure
    return reference


def _solution_figures(exercise: Exercise, task: Task, host: Host) -> Figures:
    file = exercise.folder / SOLUTION
    run = next(run_tasks(exercise, [task], read_script(file), host))
    if run.unfinished():
        problem = f'it is the reference for the marks, and it fails the mission "{task.name}".'
        raise FileError(file, f"{problem}\n{run.story()}")
    return run.figures()
