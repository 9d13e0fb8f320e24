"""An exercise, read from its folder."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import msgspec
from msgspec.structs import replace

from labrider.errors import FileError, InputError, did_you_mean
from labrider.exercises.causes import SIDE_EFFECTS, title_of
from labrider.exercises.faults import fault_in_checks
from labrider.exercises.kinds.kind import Kind, Options
from labrider.exercises.rules import BASIC, Role, Rule, part_name
from labrider.exercises.settings import AMOUNT, MarkingPart, Settings, amount
from labrider.formats.document import Document
from labrider.formats.files import read_text
from labrider.formats.mismatch import explain_mismatch

SETTINGS, LESSON, CHECKS = "exercise.yaml", "lesson.md", "checks.py"
STARTER, SOLUTION = "starter.py", "solution.py"
KINDS = {  # imported when one is needed
    "controller": "driving:CONTROLLER",
    "dispatcher": "driving:DISPATCHER",
    "planner": "planner.runs:PLANNER",
    "search": "search.runs:SEARCH",
}
NAMED = ("planner", "search")  # the kinds whose function may have any name
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}

_packages = count()


@dataclass(frozen=True)
class Exercise:
    name: str
    folder: Path
    settings: Settings
    code: ModuleType  # checks.py, or an empty module
    chosen: Options = field(default_factory=dict)  # options that are not at their defaults

    @cached_property
    def kind(self) -> Kind:
        kind: Kind = resolve_name(f"labrider.exercises.kinds.{KINDS[self.settings.writes]}")
        return kind

    @property
    def function(self) -> str:
        return self.settings.function or self.kind.function

    @property
    def file(self) -> str:
        """What the student's file is called in the lab."""
        return self.settings.file or "my_" + re.sub(r"\W", "_", self.name) + ".py"

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """The kind's own, then those of checks.py, which replace any of the same name."""
        standard = self.settings.standard_checks
        ours = [rule for rule in self.kind.rules if standard or rule.role != "check"]
        theirs = [value for value in vars(self.code).values() if isinstance(value, Rule)]
        rules = {rule.name: rule for rule in (*ours, *theirs)}
        basic = self.kind.basic if self.kind.basic in rules else None
        return {
            name: rule._replace(after=None if name == basic else basic)
            if rule.after == BASIC
            else rule
            for name, rule in rules.items()
        }

    def all(self, role: Role) -> list[Rule]:
        return [rule for rule in self.rules.values() if rule.role == role]

    @cached_property
    def marks(self) -> dict[str, MarkingPart]:
        """With none given, every check but the challenges is worth the same."""
        needed = (check for check in self.all("check") if not check.challenge)
        return self.settings.marks or {check.name: MarkingPart(1) for check in needed}

    @property
    def measured(self) -> dict[str, MarkingPart]:
        return {name: part for name, part in self.marks.items() if name not in self.rules}

    def share(self, part: str) -> float:
        """What a part is worth, out of 100."""
        return 100 * self.marks[part].points / sum(each.points for each in self.marks.values())

    @property
    def choices(self) -> dict[str, list[str | bool]]:
        """What each option may be, its default first."""
        written = {**self.kind.options, **self.settings.options}
        return {name: [*map(option_value, words)] for name, words in written.items()}

    @property
    def options(self) -> Options:
        return {name: values[0] for name, values in self.choices.items()} | dict(self.chosen)

    def hook(self, name: str) -> Callable[..., Any] | None:
        """A plain function of checks.py. A fault in it is reported with its file and line."""
        if not callable(function := getattr(self.code, name, None)):
            return None

        def guarded(*arguments: Any) -> Any:
            try:
                return function(*arguments)
            except InputError:
                raise
            except Exception as error:
                raise fault_in_checks(error, self.folder / CHECKS) from None

        return guarded

    def title_of(self, cause: str) -> str:
        """A few words for a kind of mistake."""
        if rule := self.rules.get(cause):
            return rule.title.rstrip(".") if rule.role == "hint" else f"Not yet true: {rule.title}"
        measure, own = self.kind.measures.get(cause), getattr(self.code, "CAUSES", {})
        return measure.title if measure else own.get(cause) or title_of(cause)

    @property
    def side_effects(self) -> frozenset[str]:
        """Causes that another mistake can look like, so a class report prefers that other one."""
        return SIDE_EFFECTS.union(getattr(self.code, "SIDE_EFFECTS", ()))

    def code_files(self) -> list[Path]:
        """checks.py and the modules beside it that it imports; never any other solution."""
        inside = f"{self.code.__name__}."
        modules = [self.code, *(m for name, m in sys.modules.items() if name.startswith(inside))]
        return [Path(file) for module in modules if (file := vars(module).get("__file__"))]


def option_value(word: str) -> str | bool:
    return TRUTHS.get(word.strip().lower(), word.strip().lower())


def read_exercise(folder: Path) -> Exercise:
    document = Document(folder / SETTINGS)
    document.check_version()
    data = document.data
    if isinstance(data.get("writes"), str):
        data["writes"] = data["writes"].strip().lower()
    if isinstance(data.get("missions"), str):
        data["missions"] = [data["missions"]]
    if isinstance(hidden := data.get("hidden"), str | dict):
        data["hidden"] = [hidden if isinstance(hidden, dict) else {"count": hidden}]
        inner = {keys: line for keys, line in document.lines.items() if keys[:1] == ("hidden",)}
        document.lines |= {("hidden", 0, *keys[1:]): line for keys, line in inner.items()}
    marks = data.pop("marks") if isinstance(data.get("marks"), dict) else {}
    parts = {part_name(key): _part(document, key, part) for key, part in marks.items()}
    settings = replace(document.convert(Settings), marks=parts)
    exercise = Exercise(folder.resolve().name, folder, settings, import_checks(folder))
    _check_settings(exercise, document)
    return exercise


def import_checks(folder: Path) -> ModuleType:
    """checks.py is run as a package, so that it can import its neighbours with a dot."""
    module, file = ModuleType(f"labrider_exercise_{next(_packages)}"), folder / CHECKS
    if file.exists():
        source, home = read_text(file), folder.absolute()
        vars(module).update(
            __path__=[str(home)], __package__=module.__name__, __file__=str(home / CHECKS)
        )
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, home / CHECKS, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise fault_in_checks(error, file) from None
    return module


def _part(document: Document, key: str, written: Any) -> MarkingPart:
    if not isinstance(written, dict):
        written = {"points": written.removesuffix("%") if isinstance(written, str) else written}
    try:
        return msgspec.convert(written, MarkingPart, strict=False)
    except msgspec.ValidationError as error:
        problem, keys = explain_mismatch(str(error), written, MarkingPart)
        raise document.error(problem, "marks", key, *keys) from None


def _check_settings(exercise: Exercise, document: Document) -> None:
    settings, kind = exercise.settings, exercise.kind
    generated = sum(recipe.count for recipe in settings.hidden)
    if kind.has_missions and not (settings.missions or generated):
        raise document.error('give the exercise some "missions", or "hidden" ones, or both.')
    if not kind.has_missions and (settings.missions or generated):
        key = "missions" if settings.missions else "hidden"
        raise document.error(f"a {settings.writes} is tried on grids, not on missions.", key)
    if settings.function and not (settings.function.isidentifier() and settings.writes in NAMED):
        raise document.error('"function" names the planner or search to write.', "function")
    if not re.fullmatch(r"[\w-]+\.py", exercise.file):
        raise document.error('"file" is a name such as my_robot.py.', "file")
    for number, recipe in enumerate(settings.hidden):
        if recipe.generator and not exercise.hook(recipe.generator):
            problem = f'{CHECKS} has no function called "{recipe.generator}".'
            raise document.error(problem, "hidden", number, "generator")

    earlier: list[str] = []
    for check in exercise.all("check"):
        if check.after and check.after not in earlier:
            problem = f'"{check.name}" comes after "{check.after}", which is no check above it.'
            raise FileError(exercise.folder / CHECKS, problem + did_you_mean(check.after, earlier))
        earlier.append(check.name)
    if not earlier:
        raise document.error("without the standard checks, it needs its own.", "standard_checks")
    for name, part in exercise.marks.items():
        with document.at("marks", name.replace("-", "_")):
            _check_part(exercise, name, part)
    if not any(part.points for part in exercise.marks.values()):
        raise document.error("at least one part must be worth more than 0.", "marks")


def _check_part(exercise: Exercise, name: str, part: MarkingPart) -> None:
    kind = exercise.kind
    rules = [rule.name for rule in exercise.rules.values() if rule.role != "hint"]
    _choose("check or measure", name, [*rules, *kind.measures])
    if part.times:
        _choose("other part", part_name(part.times), [n for n in exercise.marks if n != name])
    if name in rules and (part.reference or part.slack or part.half):
        raise InputError(f'"{name}" is no measure, so it takes only "points" and "times".')
    if part.reference and not AMOUNT.fullmatch(part.reference.replace("%", "?")):
        _choose("reference", part_name(part.reference), ["solution", *kind.references])
    amount(part.slack or "0", 1)
    if not amount(part.half or "1", 1):
        raise InputError('"half" must be more than 0.')


def _choose(what: str, name: str, known: list[str]) -> None:
    if name not in known:
        advice = did_you_mean(name, known) or f" Choose from {', '.join(known)}."
        raise InputError(f'there is no {what} called "{name}".{advice}')
