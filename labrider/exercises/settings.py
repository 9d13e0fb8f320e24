"""What `exercise.yaml` may hold."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from labrider.errors import InputError

MOST_HIDDEN = 200

Writes = Literal["controller", "planner", "search", "dispatcher"]
Count = Annotated[int, Meta(ge=0, le=MOST_HIDDEN)]
Points = Annotated[float, Meta(ge=0, le=1_000_000)]

AMOUNT = re.compile(r"\s*(\d{1,9}\.?\d*|\.\d+)\s*(%?)\s*")


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How missions are generated. With only a count, they are 12×10, of walls and floor."""

    count: Count = 5
    size: str | None = None
    doors: bool = False
    closures: int = 0
    people: int = 0
    known: bool = True
    robots: int | None = None
    mission: dict[str, Any] = {}  # more keys of a mission file
    generator: str | None = None  # a function of a seed in checks.py, in place of ours


class MarkingPart(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One part of the marks. All but `points` and `times` are for a measure."""

    points: Points
    reference: str | None = None  # a number, "solution", "best" or a built-in's name
    slack: str | None = None  # how far above the reference still earns everything
    half: str | None = None  # how much further halves the points
    times: str | None = None  # another part, whose share multiplies this one's


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    writes: Writes = "controller"
    about: str = ""
    file: str | None = None  # what the student's file is called in the lab
    function: str | None = None  # the name of a planner or a search
    missions: list[str] = []
    hidden: list[Recipe] = []
    practice: Count | None = None  # how many generated missions `labrider check` tries
    seed: int | None = None
    standard_checks: bool = True
    options: dict[str, Annotated[list[str], Meta(min_length=1)]] = {}  # the default comes first
    marks: dict[str, MarkingPart] = {}
    show_solution: bool = False
    version: int = 1


def amount(text: str, reference: float) -> float:
    """A number, or a percentage of the reference."""
    if not (match := AMOUNT.fullmatch(text)):
        raise InputError(f'"{text[:60]}" must be a number such as 30, or a share such as 50%.')
    return float(match[1]) * (reference / 100 if match[2] else 1)
