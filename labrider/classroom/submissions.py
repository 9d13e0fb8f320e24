"""Finds each student's script in a folder or zip, as a course site hands it out."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import msgspec

from labrider.classroom.handed_in import Entry, entries_of, unzipped
from labrider.errors import FileError, InputError
from labrider.model import limits
from labrider.record.script import Script
from labrider.runner.job import script_from_bytes

MOST_MODULES = 200
MOST_MODULE_BYTES = 10_000_000
# Work in the wrong form, which earns a row that says so. Other loose files are only listed.
WRONG_FORMS = [".ipynb", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".py.txt", ".pyc"]
WRONG_FORMS += [".rar", ".7z", ".tar", ".tar.gz", ".tgz"]
SIGNS = {"lesson": rb"\brobot\b", "astar": rb"\bastar\b"}
IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+([^\s]+)[ \t]+)?import[ \t]+([^\r\n#]+)", re.MULTILINE)


class NotGradable(InputError):
    """One student's submission has no script to run."""

    def __init__(self, status: str, reason: str) -> None:
        super().__init__(reason)
        self.status = status  # missing, ambiguous or unreadable


class Work(msgspec.Struct):
    script: Script
    modules: dict[str, bytes]  # the .py files beside it and below, itself too; empty if alone


class Submission(msgspec.Struct):
    name: str
    entries: list[Entry]  # each path starts with the student's own file or folder

    def open(self, exercise: str, script_name: str | None = None) -> Work:
        """Read the student's files and pick the script, or raise `NotGradable`."""
        if len(tops := _with_work(self.entries)) > 1:
            raise NotGradable("ambiguous", f"There is more than one submission: {some_of(tops)}.")
        try:
            sources = _read_sources(self.entries)
            chosen = _choose(sources, SIGNS[exercise], script_name)
            script = script_from_bytes(Path(chosen.name), sources[chosen])
        except FileError as error:
            raise NotGradable("unreadable", str(error)) from None
        folder = chosen.parent
        near = {path: data for path, data in sources.items() if path.is_relative_to(folder)}
        modules = {str(path.relative_to(folder)): data for path, data in near.items()}
        return Work(script, modules if len(modules) > 1 else {})


class Roll(msgspec.Struct):
    submissions: list[Submission]  # in the order of their names
    ignored: list[str]  # loose files that are nobody's submission


def find_submissions(path: Path) -> Roll:
    """Only names are read here. A student's files are read when their turn comes."""
    by_name: dict[str, list[Entry]] = defaultdict(list)
    ignored = []
    for entry in _unwrapped(entries_of(path)):
        if name := _student_of(entry):
            by_name[unicodedata.normalize("NFC", name)].append(entry)
        else:
            ignored.append(entry.parts[0])
    if not by_name:
        raise FileError(path, "there are no submissions here: no .py file and no folder.")
    names = sorted(by_name, key=_alphabetical)
    return Roll([Submission(name, by_name[name]) for name in names], sorted(ignored))


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts one more folder round the class. A lone student's is not one."""
    inner = entries
    while len({entry.parts[0] for entry in inner}) == 1:
        inner = [entry.at(*entry.parts[1:]) for entry in inner if len(entry.parts) > 1]
    is_wrapped = inner is not entries and len(_with_work(inner)) > 1 and not _is_one_program(inner)
    return inner if is_wrapped else entries


def _with_work(entries: list[Entry]) -> set[str]:
    """The files and folders at the top that could hold a script."""
    return {entry.parts[0] for entry in entries if entry.suffix in (".py", ".zip")}


def _is_one_program(entries: list[Entry]) -> bool:
    if any(entry.suffix == ".zip" for entry in entries):
        return False
    try:
        return len(_not_imported(_read_sources(entries))) == 1
    except InputError:
        return False


def _student_of(entry: Entry) -> str | None:
    top = entry.parts[0]
    if len(entry.parts) > 1 or entry.kind == "folder":
        return top
    if entry.kind == "link":
        return top.removesuffix(".py")
    ends = (end for end in (".py", ".zip", *WRONG_FORMS) if top.lower().endswith(end))
    return top[: -len(end)] if (end := next(ends, None)) else None


def _alphabetical(name: str) -> tuple[list[str], str]:
    """Émile sorts among the Es, and student 2 before student 10."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", bare)], name


def _read_sources(entries: list[Entry]) -> dict[PurePosixPath, bytes]:
    if not any(entry.suffix == ".py" for entry in entries):
        zips = [entry for entry in entries if entry.suffix == ".zip"]
        if len(zips) > 1:
            names = some_of(entry.parts[-1] for entry in zips)
            raise NotGradable("ambiguous", f"There is more than one zip: {names}.")
        entries = unzipped(zips[0]) if zips else entries
    scripts = [entry for entry in entries if entry.suffix == ".py"]
    if not scripts:
        others = some_of(entry.parts[-1] for entry in entries if entry.kind != "folder")
        only = f", only {others}" if others else ""
        raise NotGradable("missing", f"There is no .py file{only}.")
    if len(scripts) > MOST_MODULES:
        raise NotGradable("unreadable", f"There are more than {MOST_MODULES} .py files.")
    sources, room = {}, MOST_MODULE_BYTES
    for entry in scripts:
        data = sources[PurePosixPath(*entry.parts)] = entry.read(limits.SCRIPT_BYTES)
        if (room := room - len(data)) < 0:
            most = f"{MOST_MODULE_BYTES / 1e6:g} MB"
            raise NotGradable("unreadable", f"The .py files come to more than {most}.")
    if len(sources) < len(scripts):
        raise NotGradable("ambiguous", "The zip holds two files of the same name.")
    return sources


def _choose(sources: dict[PurePosixPath, bytes], sign: bytes, wanted: str | None) -> PurePosixPath:
    """The file of the wanted name, or else the one that no other imports and that does the task."""
    named = [path for path in sources if wanted and path.name.casefold() == wanted.casefold()]
    candidates = named or _not_imported(sources) or list(sources)
    if len(candidates) > 1:
        candidates = [path for path in candidates if re.search(sign, sources[path])] or candidates
    if len(candidates) > 1:
        names = some_of("/".join(path.parts[1:]) or path.name for path in candidates)
        advice = 'Remove the others, or name the script with "script:" in the rubric.'
        raise NotGradable("ambiguous", f"Any of these could be the script: {names}. {advice}")
    return candidates[0]


def _not_imported(sources: dict[PurePosixPath, bytes]) -> list[PurePosixPath]:
    importers = defaultdict(set)
    for path, data in sources.items():
        for module, names in IMPORT.findall(data):
            if not module.startswith(b"labrider"):  # its `robot` is not a student's robot.py
                for word in re.findall(r"\w+", (module + b" " + names).decode(errors="replace")):
                    importers[word].add(path)
    return [
        path for path in sources if path.stem != "__init__" and not importers[path.stem] - {path}
    ]


def some_of(names: Iterable[str]) -> str:
    listed = sorted(names)
    return ", ".join(listed[:5]) + (f" and {len(listed) - 5} more" if len(listed) > 5 else "")
