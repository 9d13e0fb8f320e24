"""A YAML file that remembers its line numbers.

Every value stays text until a type asks for a number, so that a station can be called `101` or
`No`. Keys are folded to lower case, except for the names that users choose.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from labrider.errors import FileError, InputError
from labrider.formats.files import read_text
from labrider.formats.mismatch import Keys, explain_mismatch
from labrider.model import limits

FORMAT_VERSION = 1
USERS_NAMES_UNDER = {"stations", "floors"}
CHOICES = {"heading", "order", "mode"}
YES_OR_NO = {"yes": "true", "no": "false"}
BARE_POINT = re.compile(r"[-+]?(\.\d+|\d+\.)")  # numbers that msgspec wants a zero added to
SYNTAX_ADVICE = {
    "```": "Delete the lines with ```.",
    "\t": "Use spaces, not tabs.",
    "": "Check the indents, colons and brackets.",
}

T = TypeVar("T")


class Document:
    def __init__(self, path: Path, given: Mapping[str, Any] | None = None) -> None:
        """Keys and values that are `given` take the place of the file, and have no lines."""
        self.path, self.from_file = path, given is None
        # Text that is copied from a web page has no-break spaces.
        self.text = read_text(path).replace("\xa0", " ") if given is None else ""
        self.lines: dict[Keys, int] = {}
        self.scalars: dict[Keys, Any] = {}  # the parser's events: how each grid was written
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._values = self._aliased = 0
        data = self._parse() if given is None else self._as_text(given, ())
        if not isinstance(data, dict):
            raise self.error('expected lines of the form "key: value".')
        self.data: dict[str, Any] = data

    def error(self, problem: str, *keys: str | int) -> FileError:
        """An error on the line of the value that `keys` lead to, or of the nearest above it."""
        if not self.from_file:
            where = "".join(f"[{key!r}]" for key in keys)
            return FileError(f"{self.path}{where}", problem)
        while keys and keys not in self.lines:
            keys = keys[:-1]
        return FileError(self.path, problem, self.lines.get(keys, 1))

    @contextmanager
    def at(self, *keys: str | int) -> Iterator[None]:
        """Give any bad value that is met inside the block the line of `keys`."""
        try:
            yield
        except FileError:
            raise
        except InputError as error:
            raise self.error(str(error), *keys) from None

    def convert(self, shape: type[T], *keys: str | int) -> T:
        """The whole document, or the part that `keys` lead to."""
        data: Any = self.data
        for key in keys:
            data = data[key]
        try:
            return msgspec.convert(data, shape, strict=False)
        except msgspec.ValidationError as error:
            problem, inner = explain_mismatch(str(error), data, shape)
            raise self.error(problem, *keys, *inner) from None

    def check_version(self) -> None:
        version = self.data.get("version", str(FORMAT_VERSION))
        if version != str(FORMAT_VERSION):
            problem = f"this LabRider reads format version {FORMAT_VERSION}, not {version}."
            raise self.error(f"{problem} Upgrade LabRider to open a newer file.", "version")

    def _parse(self) -> Any:
        # PyYAML has no compiled loader in a browser.
        events = yaml.parse(self.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        try:
            starts = (event for event in events if isinstance(event, yaml.NodeEvent))
            first = next(starts, None)
            data = first and self._build(first, events, ())
            for extra in starts:
                if getattr(extra, "value", None) != "":
                    raise self._error_at(extra, 'a second document starts here. Remove the "---".')
        except yaml.MarkedYAMLError as error:
            opened = None if "block" in (error.context or "") else error.context_mark
            mark = opened or error.problem_mark
            line = mark.line if mark else 0
            nearby = "".join(self.text.split("\n")[line : line + 2])
            advice = next(advice for sign, advice in SYNTAX_ADVICE.items() if sign in nearby)
            problem = f"this is not valid YAML ({error.problem}). {advice}"
            raise FileError(self.path, problem, line + 1) from None
        except yaml.YAMLError:
            problem = "this holds characters that are not text. Save the file as plain UTF-8."
            raise FileError(self.path, problem) from None
        return data

    def _build(self, event: Any, events: Iterator[Any], keys: Keys) -> Any:
        self.lines.setdefault(keys, _line_of(event))
        before = self._values
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error_at(event, f'nothing is marked "&{event.anchor}". Quote the text.')
            value, size = self._anchors[event.anchor]
            self._aliased += size
            if self._aliased > limits.YAML_ALIASED_VALUES:
                problem = f"aliases stand for more than {limits.YAML_ALIASED_VALUES:,} values."
                raise self._error_at(event, problem)
            self._count(event, size)
            return value
        self._count(event, 1)
        if len(keys) > limits.YAML_NESTING:
            raise self._error_at(event, f"nested more than {limits.YAML_NESTING} deep.")
        if isinstance(event, yaml.ScalarEvent):
            if keys[-1:] == ("grid",):
                self.scalars[keys] = event
            value = _scalar(event.value, keys, quoted=bool(event.style))
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(events), yaml.SequenceEndEvent):
                value.append(self._build(item, events, (*keys, len(value))))
        else:
            value = self._mapping(events, keys)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _mapping(self, events: Iterator[Any], keys: Keys) -> dict[str, Any]:
        mapping = {}
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error_at(event, "a key must be plain text.")
            key = _key(event.value, keys)
            if key in mapping:
                first = self.lines[(*keys, key)]
                raise self._error_at(event, f'"{key}" is already on line {first}. Keep one.')
            self.lines[(*keys, key)] = _line_of(event)
            mapping[key] = self._build(next(events), events, (*keys, key))
        merged = mapping.pop("<<") if isinstance(mapping.get("<<"), dict) else {}
        return merged | mapping

    def _as_text(self, value: Any, keys: Keys) -> Any:
        """Python's values as the parser would give them."""
        self._values += 1
        if len(keys) > limits.YAML_NESTING or self._values > limits.YAML_VALUES:
            raise self.error("this is too large, or nested too deep.", *keys[:2])
        if isinstance(value, Mapping):
            items = ((_key(str(key), keys), item) for key, item in value.items())
            return {key: self._as_text(item, (*keys, key)) for key, item in items}
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            return [self._as_text(item, (*keys, index)) for index, item in enumerate(value)]
        return None if value is None else _scalar(str(value), keys, quoted=True)

    def _count(self, event: Any, values: int) -> None:
        self._values += values
        if self._values > limits.YAML_VALUES:
            problem = f"more than {limits.YAML_VALUES:,} values. A CSV file can hold more."
            raise self._error_at(event, problem)

    def _error_at(self, event: Any, problem: str) -> FileError:
        return FileError(self.path, problem, _line_of(event))


def _line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _key(text: str, keys: Keys) -> str:
    users_name = bool(keys) and keys[-1] in USERS_NAMES_UNDER
    return text.strip() if users_name else "_".join(text.lower().replace("-", " ").split())


def _scalar(text: str, keys: Keys, quoted: bool) -> str | None:
    if not quoted and text in ("", "~", "null"):
        return None
    if keys and keys[-1] in CHOICES:
        return text.strip().lower()
    if keys == ("known",):
        return YES_OR_NO.get(text.lower(), text)
    if not quoted and "grid" not in keys and BARE_POINT.fullmatch(text):
        return f"{float(text):.12f}"
    return text
