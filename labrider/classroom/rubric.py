"""A teacher's changes to an exercise: its options, and what each part is worth."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from labrider.errors import InputError, did_you_mean
from labrider.exercises.course import default_exercise, load_exercise
from labrider.exercises.exercise import Exercise, option_value
from labrider.formats.document import Document
from labrider.record.script_file import SCRIPT_SUFFIXES

KEYS = ("exercise", "script", "weights", "version")  # besides the exercise's options


class Rubric(NamedTuple):
    exercise: Exercise
    script: str | None = None  # the file to run, where a student's folder has several


def read_rubric(path: Path, given: Exercise | None = None) -> Rubric:
    """`given` is the exercise that the command names, if it names one."""
    document = Document(path)
    document.check_version()
    data, exercise = document.data, given or default_exercise()
    if named := data.get("exercise"):
        with document.at("exercise"):
            exercise = load_exercise(str(named).strip(), path.parent)
            if given and not given.folder.samefile(exercise.folder):
                raise InputError(f'this is for "{named}", and --exercise is "{given.name}".')
    script = data.get("script")
    if script is not None and not str(script).lower().endswith(SCRIPT_SUFFIXES):
        raise document.error('"script" is the name of a .py file, such as my_robot.py.', "script")
    chosen = {key: _option(document, exercise, key) for key in data if key not in KEYS}
    settings = exercise.settings
    if (written := data.get("weights")) is not None:
        usual = {name: part.points for name, part in exercise.marks.items()}
        marks = {
            name: msgspec.structs.replace(exercise.marks[name], points=weight)
            for name, weight in _weights(document, written, usual).items()
        }
        settings = msgspec.structs.replace(settings, marks=marks)
    return Rubric(replace(exercise, settings=settings, chosen=chosen), script)


def _option(document: Document, exercise: Exercise, key: str) -> str | bool:
    if key not in exercise.choices:
        known = [*KEYS, *exercise.choices]
        advice = did_you_mean(key, known) or f" The keys for it are {', '.join(known)}."
        raise document.error(f'the exercise "{exercise.name}" has no "{key}".{advice}', key)
    if (value := option_value(str(document.data[key]))) not in exercise.choices[key]:
        choices = ", ".join(str(choice).lower() for choice in exercise.choices[key])
        raise document.error(f'"{key}" is "{value}". It must be one of {choices}.', key)
    return value


def _weights(document: Document, written: object, usual: dict[str, float]) -> dict[str, float]:
    """Every part must be named: one that is left out could mean nothing, or the usual."""
    if not isinstance(written, dict):
        example = ", ".join(f"{part}: {weight:g}" for part, weight in usual.items())
        raise document.error(f'"weights" must be parts and numbers: {{{example}}}.', "weights")
    weights = {}
    for key, value in written.items():
        with document.at("weights", key):
            if (part := key.replace("_", "-")) not in usual:
                advice = did_you_mean(part, usual) or f" The parts are {', '.join(usual)}."
                raise InputError(f'there is no part called "{part}".{advice}')
            weights[part] = _weight(part, value)
    if left_out := [part for part in usual if part not in weights]:
        problem = f"give a weight to {', '.join(left_out)} too. Write 0 for a part with no marks."
        raise document.error(problem, "weights")
    if not any(weights.values()):
        raise document.error("at least one weight must be above 0.", "weights")
    return {part: weights[part] for part in usual}


def _weight(part: str, value: object) -> float:
    try:
        shape = Annotated[float, msgspec.Meta(ge=0, le=1_000_000)]
        return float(msgspec.convert(str(value).removesuffix("%").strip(), shape, strict=False))
    except msgspec.ValidationError:
        problem = f'the weight of "{part}" must be a number from 0 up, such as 30 or 2.5'
        raise InputError(f'{problem}, not "{str(value or "")[:60]}".') from None
