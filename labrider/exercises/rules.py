"""Checks, marks and hints, as an exercise writes them: small functions of a finished run."""

import inspect
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, NoReturn, overload

from labrider.exercises.drawings import Drawing

Function = Callable[[Any], object]
Role = Literal["check", "mark", "hint"]

HINT = "\nHint: "  # comes before the last part of a message
BASIC = "the basic check"  # stands for the one that shows that a run is worth looking at


class Failure(NamedTuple):
    message: str
    cause: str = ""  # the same for everyone who makes this mistake
    line: int | None = None
    file: str = ""  # that the line is in, if not the script itself
    hint: str = ""
    earned: float = 0.0  # the share of the points that is still given
    drawing: Drawing | None = None  # whose text is in the message


class Failed(Exception):
    """What `fail` raises."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.failure = failure


class Rule(NamedTuple):
    role: Role
    name: str
    title: str
    function: Function
    after: str | None = None  # the check that has to pass before this is tried
    challenge: bool = False
    first_mission: bool = False
    despite_wandering: bool = False


def fail(
    message: str,
    cause: str = "",
    line: int | None = None,
    file: str = "",
    hint: str = "",
    earned: float = 0.0,
    drawing: Drawing | None = None,
) -> NoReturn:
    """End a check or a mark, and tell the student why. `earned` keeps a share of its points."""
    if not 0 <= earned <= 1:
        raise ValueError(f"earned is a share from 0 to 1, not {earned}")
    line = int(line) if line else None
    raise Failed(Failure(str(message), str(cause), line, file, str(hint), float(earned), drawing))


@overload
def check(function: Function, /) -> Rule: ...
@overload
def check(
    *, after: Rule | str | None = BASIC, challenge: bool = False, first_mission: bool = False
) -> Callable[[Function], Rule]: ...
def check(
    function: Function | None = None,
    /,
    *,
    after: Rule | str | None = BASIC,
    challenge: bool = False,
    first_mission: bool = False,
) -> Rule | Callable[[Function], Rule]:
    """Something that has to be true of every run. Its docstring is its title.

    It is tried only `after` another check has passed: by default, the one that the robot
    completed its mission, or that the route is a real one. A `challenge` is optional. With
    `first_mission`, `labrider check` tries it on the first mission alone.
    """

    def as_check(function: Function) -> Rule:
        needed = after.name if isinstance(after, Rule) else after and part_name(after)
        return _rule("check", function)._replace(
            after=needed, challenge=challenge, first_mission=first_mission
        )

    return as_check(function) if function else as_check


@overload
def mark(function: Function, /) -> Rule: ...
@overload
def mark(*, despite_wandering: bool) -> Callable[[Function], Rule]: ...
def mark(
    function: Function | None = None, /, *, despite_wandering: bool = False
) -> Rule | Callable[[Function], Rule]:
    """A part of the marks that is no check: it shows only in the points that it takes away.

    A robot that wanders loses it, unless it is given `despite_wandering`.
    """

    def as_mark(function: Function) -> Rule:
        return _rule("mark", function)._replace(despite_wandering=despite_wandering)

    return as_mark(function) if function else as_mark


def hint(function: Function) -> Rule:
    """Returns advice if a failed run shows one mistake, which its docstring names."""
    return _rule("hint", function)


def part_name(name: str) -> str:
    """How a function or a key is named to users."""
    return name if name == BASIC else name.strip().lower().replace("_", "-")


def _rule(role: Role, function: Function) -> Rule:
    name = part_name(function.__name__)
    title = " ".join((inspect.getdoc(function) or name).partition("\n\n")[0].split())
    return Rule(role, name, title, function)
