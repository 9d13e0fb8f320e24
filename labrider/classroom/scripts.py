"""Reads one student's files, and picks the script among them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath

import msgspec

from labrider.classroom.download import Entry, unzipped
from labrider.errors import FileError, InputError
from labrider.formats import notebook
from labrider.model import limits

MOST_MODULES = 200
MOST_MODULE_BYTES = 10_000_000
IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+([^\s]+)[ \t]+)?import[ \t]+([^\r\n#]+)", re.MULTILINE)
TEST_NAME = re.compile(r"(tests?|conftest|tests?[_ -].*|.*[_ -]tests?)\.py", re.IGNORECASE)
MAIN_LOOP = b"is_ok"

Sources = dict[PurePosixPath, bytes]  # a notebook's is its code


class NotGradable(InputError):
    """One student's submission has no script to run."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status = status  # missing, ambiguous or unreadable


class ScriptRule(msgspec.Struct, frozen=True):
    """How to tell the script from a student's other files."""

    sign: str = "robot"  # a word that it uses, as a regular expression
    starters: tuple[str, ...] = ()  # the text of files that were handed out
    name: str | None = None  # its file name, if the teacher asks for one


def read_sources(entries: list[Entry]) -> Sources:
    if not any(entry.is_code for entry in entries):
        zips = [entry for entry in entries if entry.suffix == ".zip"]
        if len(zips) > 1:
            names = some_of(entry.parts[-1] for entry in zips)
            raise NotGradable("ambiguous", f"There is more than one zip: {names}.")
        entries = unzipped(zips[0]) if zips else entries
    files = [entry for entry in entries if entry.is_code]
    if not files:
        if others := some_of(e.parts[-1] for e in entries if e.kind not in ("folder", "text")):
            raise NotGradable("missing", f"There is no .py file, only {others}.")
        if any(entry.kind == "text" for entry in entries):
            raise NotGradable("missing", "Only text was handed in, and no .py file.")
        raise NotGradable("missing", "There is no .py file.")
    if len(files) > MOST_MODULES:
        raise NotGradable("unreadable", f"There are more than {MOST_MODULES} .py files.")
    if len({entry.parts for entry in files}) < len(files):
        raise NotGradable("ambiguous", "There are two files of the same name.")
    sources, room = {}, MOST_MODULE_BYTES
    for entry in sorted(files, key=lambda entry: entry.suffix == notebook.SUFFIX):
        try:
            data = sources[PurePosixPath(*entry.parts)] = _source_of(entry)
        except FileError:
            if entry.suffix == notebook.SUFFIX and sources:
                continue  # a damaged notebook takes nothing from the script beside it
            raise
        if (room := room - len(data)) < 0:
            most = f"{MOST_MODULE_BYTES / 1e6:g} MB"
            raise NotGradable("unreadable", f"The .py files come to more than {most}.")
    return sources


def _source_of(entry: Entry) -> bytes:
    if entry.suffix != notebook.SUFFIX:
        return entry.read(limits.SCRIPT_BYTES)
    data = entry.read(limits.NOTEBOOK_BYTES)
    return notebook.notebook_source(Path(entry.parts[-1]), data).encode()


def candidates(sources: Sources, rule: ScriptRule) -> list[PurePosixPath]:
    """The files that could be the script. Each step narrows them, unless that would leave none."""
    paths = list(sources)

    def keep(is_likely: Callable[[PurePosixPath], object]) -> None:
        paths[:] = list(filter(is_likely, paths)) or paths

    starters = {_without_spaces(starter.encode()) for starter in rule.starters}
    wanted = (rule.name or "").casefold()
    keep(lambda path: _without_spaces(sources[path]) not in {*starters, b""})
    keep(lambda path: path.name.casefold() == wanted)
    keep(programs({path: sources[path] for path in paths}).__contains__)
    keep(lambda path: re.search(rf"\b(?:{rule.sign})\b".encode(), sources[path]))
    # A notebook is often saved beside its export, or beside the script that it tries out.
    exported = {path.with_suffix(notebook.SUFFIX) for path in paths if path.suffix == ".py"}
    keep(lambda path: path not in exported)
    if any(path.suffix.lower() == notebook.SUFFIX for path in paths):
        keep(lambda path: MAIN_LOOP in sources[path])
        keep(lambda path: path.suffix.lower() != notebook.SUFFIX)
    return paths


def programs(sources: Sources) -> list[PurePosixPath]:
    """The files that are not tests, and that only tests import."""
    tests = {path for path in sources if TEST_NAME.fullmatch(path.name)}
    if len(loops := {path for path in sources if MAIN_LOOP in sources[path]}) == 1:
        tests -= loops  # a beginner may well call the script itself test.py
    files = [path for path in sources if path not in tests] or list(sources)
    importers = defaultdict(set)
    for path in files:
        for module, names in IMPORT.findall(sources[path]):
            if not module.startswith(b"labrider"):  # its `robot` is not a student's robot.py
                for word in re.findall(r"\w+", (module + b" " + names).decode(errors="replace")):
                    importers[word].add(path)
    modules = {path for path in files if path.stem == "__init__" or importers[path.stem] - {path}}
    return [path for path in files if path not in modules or path.suffix == notebook.SUFFIX]


def _without_spaces(source: bytes) -> bytes:
    return b"".join(source.removeprefix(b"\xef\xbb\xbf").split())


def some_of(names: Iterable[str]) -> str:
    listed = sorted(names)
    return ", ".join(listed[:5]) + (f" and {len(listed) - 5} more" if len(listed) > 5 else "")
