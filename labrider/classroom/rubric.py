"""What a teacher marks, and what each part is worth."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from labrider.errors import InputError, did_you_mean
from labrider.exercises.astar.faults import TITLES
from labrider.formats.document import Document

LESSON_WEIGHTS = {"checkpoints": 30.0, "deliveries": 40.0, "route": 30.0}
ONLY_FOR = {"mark_by": "lesson", "sensor_free": "lesson", "grid": "astar"}
SPELLINGS = {"a*": "astar", "a-star": "astar", "yes": "true", "no": "false"}


class Rubric(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    exercise: Literal["lesson", "astar"] = "lesson"
    mark_by: Literal["moves", "time"] = "moves"
    sensor_free: bool = False
    grid: Literal["text", "numbers"] = "text"  # what `astar` is given
    script: str | None = None  # the file to run, where a student's folder has several
    weights: dict[str, float] = msgspec.field(default_factory=LESSON_WEIGHTS.copy)
    version: int = 1

    def share(self, part: str) -> float:
        """What a part is worth, out of 100."""
        return 100 * self.weights[part] / sum(self.weights.values())


def read_rubric(path: Path) -> Rubric:
    document = Document(path)
    document.check_version()
    data = document.data
    for key in ("exercise", *ONLY_FOR):
        if isinstance(data.get(key), str):
            word = data[key].strip().lower()
            data[key] = SPELLINGS.get(word, word)
    weights = data.pop("weights", None)
    rubric = document.convert(Rubric)
    for key, exercise in ONLY_FOR.items():
        if key in data and rubric.exercise != exercise:
            raise document.error(f'"{key}" is only for "exercise: {exercise}".', key)
    if rubric.script and not rubric.script.lower().endswith((".py", ".ipynb")):
        raise document.error('"script" is the name of a .py file, such as my_robot.py.', "script")
    usual = _usual_weights(rubric.exercise)
    return replace(rubric, weights=usual if weights is None else _weights(document, weights, usual))


def _usual_weights(exercise: str) -> dict[str, float]:
    return LESSON_WEIGHTS if exercise == "lesson" else dict.fromkeys(TITLES, 1.0)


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
