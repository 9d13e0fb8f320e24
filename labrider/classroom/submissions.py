"""Sorts the files of a download into one submission for each student."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec

from labrider.classroom import course_sites
from labrider.classroom.course_sites import Student
from labrider.classroom.download import Entry, entries_of, unzipped
from labrider.classroom.scripts import (
    NotGradable,
    ScriptRule,
    candidates,
    programs,
    read_sources,
    some_of,
)
from labrider.errors import FileError, InputError
from labrider.record.script import Script
from labrider.record.script_file import script_from_bytes

# A loose file with one of these endings is a student's, and gets a row even if it cannot be run.
WORK = [".py", ".ipynb", ".zip", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".py.txt"]
WORK += [".pyc", ".rar", ".7z", ".tar", ".tar.gz", ".tgz"]
NOT_A_STUDENTS_NAME = re.compile(r"robot|starter|controller|astar|main|solution", re.IGNORECASE)
SMALLEST_CLASS = 3  # scripts in one folder, where fewer may well be one student's drafts


class Work(msgspec.Struct):
    script: Script
    modules: dict[str, bytes]  # the .py files beside it and below, itself too; empty if alone


class Submission(msgspec.Struct):
    student: Student
    entries: list[Entry]  # each path starts with the student's own file or folder

    def open(self, rule: ScriptRule) -> Work:
        """Read the student's files and pick the script, or raise `NotGradable`."""
        tops = _with_code(self.entries)
        if len(tops - {top for top in tops if top.endswith(".ipynb")}) > 1:
            raise NotGradable("ambiguous", f"There is more than one submission: {some_of(tops)}.")
        try:
            sources = read_sources(self.entries)
            chosen, *others = rivals = candidates(sources, rule)
            if others:
                names = some_of("/".join(path.parts[1:]) or path.name for path in rivals)
                advice = 'Remove the others, or name the script with "script:" in the rubric.'
                problem = f"Any of these could be the script: {names}. {advice}"
                raise NotGradable("ambiguous", problem)
            script = script_from_bytes(Path(chosen.name), sources[chosen])
        except FileError as error:
            raise NotGradable("unreadable", str(error)) from None
        folder = chosen.parent
        near = {path: data for path, data in sources.items() if path.is_relative_to(folder)}
        modules = {str(path.relative_to(folder)): data for path, data in near.items()}
        return Work(script, modules if len(modules) > 1 else {})


class Roll(msgspec.Struct):
    submissions: list[Submission]  # in the order of their names
    ignored: list[str]  # files and folders that are nobody's submission


def find_submissions(path: Path, rule: ScriptRule) -> Roll:
    """A student's files are read when their turn comes, unless the layout is in doubt."""
    entries, ignored = _unwrapped(entries_of(path), rule)
    files, others = course_sites.by_student(entries)
    if len(files) == 1:  # lab_1_2_ann.py and lab_1_2_bob.py only look like Canvas's names
        own = _entries_in(*files.values())
        if _scripts_among(own, rule) > 1:
            files, others = {}, entries
    for entry in others:
        if name := _student_of(entry):
            files.setdefault(Student(name), []).append(entry)
        else:
            ignored.add(entry.parts[0])
    merged: dict[Student, list[Entry]] = defaultdict(list)
    for student, own in files.items():
        merged[student._replace(name=unicodedata.normalize("NFC", student.name))] += own
    if not merged:
        raise FileError(path, "there are no submissions here: no .py file and no folder.")
    submissions = [
        Submission(student, merged[student]) for student in sorted(merged, key=_sort_key)
    ]
    _refuse_a_class_as_one_student(path, submissions, rule)
    return Roll(submissions, sorted(ignored))


def _unwrapped(entries: list[Entry], rule: ScriptRule) -> tuple[list[Entry], set[str]]:
    """The class, if it is inside one folder or zip, and the names of what lies beside that."""
    inner, beside = entries, set[str]()
    while len(tops := _with_code(inner)) == 1 and not course_sites.is_site_name(top := min(tops)):
        others = [entry for entry in inner if entry.parts[0] != top]
        inner = [entry for entry in inner if entry.parts[0] == top]
        if len(inner) == 1 and inner[0].suffix == ".zip":
            with suppress(FileError):
                inner = unzipped(inner[0])
        inner = _entries_in(inner)
        beside |= {entry.parts[0] for entry in others}
        if _is_class(inner, rule, SMALLEST_CLASS if any(map(_student_of, others)) else 2):
            return inner, beside
    return entries, set()


def _entries_in(entries: list[Entry]) -> list[Entry]:
    """With the first folder taken off each path."""
    return [entry.at(*entry.parts[1:]) for entry in entries if len(entry.parts) > 1]


def _with_code(entries: list[Entry]) -> set[str]:
    """The files and folders at the top that could hold a script."""
    return {entry.parts[0] for entry in entries if entry.may_hold_code}


def _is_class(entries: list[Entry], rule: ScriptRule, least: int) -> bool:
    """Whether these are the work of at least so many students, and not the files of one."""
    if any(map(course_sites.is_site_name, tops := _with_code(entries))):
        return True
    return len(tops) >= least and (_scripts_among(entries, rule) or len(tops)) >= least


def _scripts_among(entries: list[Entry], rule: ScriptRule) -> int:
    """How many of the files and folders at the top hold a script; 0 if that cannot be told."""
    if any(entry.suffix == ".zip" for entry in entries):
        return 0
    try:
        sources = read_sources(entries)
    except InputError:
        return 0
    # An untouched starter may be a student's whole submission, so only its name rules that out.
    named = any(NOT_A_STUDENTS_NAME.search(path.stem) for path in sources if len(path.parts) == 1)
    return len({p.parts[0] for p in (candidates(sources, rule) if named else programs(sources))})


def _refuse_a_class_as_one_student(
    path: Path, submissions: list[Submission], rule: ScriptRule
) -> None:
    """A folder beside a solution, or one for each section, would each get a single row."""
    least = max(SMALLEST_CLASS, len(submissions) + 1)
    for submission in submissions:
        inner = _entries_in(submission.entries)
        tops = _with_code(inner) if submission.student.id is None else set()
        from_site = sum(map(course_sites.is_site_name, tops)) >= SMALLEST_CLASS
        if from_site or (len(tops) >= least and _rivals(inner, rule) >= least):
            folder = submission.entries[0].parts[0]
            raise FileError(
                path,
                f'"{folder}" seems to hold a class: {some_of(tops)}. Grade that '
                "folder by itself, or if it is one student's, leave only one script in it.",
            )


def _rivals(entries: list[Entry], rule: ScriptRule) -> int:
    """How many files could be the script, if these were one student's."""
    with suppress(InputError):
        return len(candidates(read_sources(entries), rule))
    return 0


def _student_of(entry: Entry) -> str | None:
    top = entry.parts[0]
    if len(entry.parts) > 1 or entry.kind == "folder":
        return top
    if entry.kind == "link":
        return top.removesuffix(".py")
    ends = (end for end in WORK if top.lower().endswith(end))
    return top[: -len(end)] if (end := next(ends, None)) else None


def _sort_key(student: Student) -> tuple[list[str], str, str]:
    """Émile sorts among the Es, and student 2 before student 10."""
    letters = unicodedata.normalize("NFKD", student.name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    parts = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", bare)]
    return parts, student.name, student.id or ""
