"""What the names in a course site's download say: whose file it is, and from which attempt."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from labrider.classroom.download import Entry
from labrider.errors import FileError
from labrider.formats.times import MONTHS

# Each matches the name of one file or folder. `file` is empty for a folder, a text or a receipt.
MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<name>.+_.+)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>[^-]*\b\d{4}\b[^-]*?)(?: ?- (?P<file>.+))?"
)
CANVAS = re.compile(
    r"(?P<name>[^_]*)_(?:LATE_|late_)?(?P<id>\d+)_(?:(?P<when>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
RECEIPT = re.compile(r"Name: *(?P<name>.+?) *\((?P<id>[^()]+)\)\s*$", re.MULTILINE)
RECEIPT_BYTES = 1_000_000
# What a browser adds to a name that it has seen before, and what Canvas adds.
COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.\w+$)")
CANVAS_NUMBER = re.compile(r"-\d+(?=\.\w+$)")


class Student(NamedTuple):
    name: str
    id: str | None = None  # what the course site's file names call them

    def __str__(self) -> str:
        return self.name if self.id in (None, self.name) else f"{self.name} ({self.id})"


class Upload(NamedTuple):
    """One file from a course site, under the name that the student gave it."""

    student: Student
    entry: Entry  # its path starts with a folder for its attempt
    attempt: tuple[int, ...] = ()  # later ones are greater; empty if unknown
    version: int = 0  # of two files with one name in one attempt, the later is greater


def by_student(entries: Iterable[Entry]) -> tuple[dict[Student, list[Entry]], list[Entry]]:
    """Each student's latest attempt, and the entries that no course site named."""
    uploads, others = [], []
    for entry in entries:
        if upload := _upload(entry):
            uploads.append(upload)
        else:
            others.append(entry)
    grouped = defaultdict(list)
    for upload in _with_blackboard_students(uploads):
        grouped[upload.student].append(upload)
    return {student: _latest(own) for student, own in grouped.items()}, others


def is_site_name(name: str) -> bool:
    return any(site.fullmatch(name) for site in (MOODLE, BLACKBOARD, BRIGHTSPACE, CANVAS))


def _upload(entry: Entry) -> Upload | None:
    top, *below = entry.parts

    def restored(attempt: str, file: str | None) -> Entry:
        if not file and not below and entry.kind != "folder":
            return entry.at(attempt, top).as_text()
        return entry.at(attempt, *([COPY_NUMBER.sub("", file)] if file else []), *below)

    if found := MOODLE.fullmatch(top):
        own = restored("files", found["file"])
        is_text = found["plugin"] != "file" and own.kind != "folder"
        return Upload(Student(found["name"], found["id"]), own.as_text() if is_text else own)
    if found := BLACKBOARD.fullmatch(top):
        attempt = tuple(map(int, found["when"].split("-")))
        return Upload(Student(found["name"]), restored(found["when"], found["file"]), attempt)
    if found := BRIGHTSPACE.fullmatch(top):
        own = restored(found["when"], found["file"])
        return Upload(Student(found["name"], found["id"]), own, _brightspace_time(found["when"]))
    if found := CANVAS.fullmatch(top):
        own = restored("files", CANVAS_NUMBER.sub("", found["file"] or ""))
        student = Student(found["name"] or found["id"], found["id"])
        return Upload(student, own, version=int(found["when"] or 0))
    return None


def _brightspace_time(text: str) -> tuple[int, ...]:
    """From "Dec 5, 2026 1149 AM" or "5 December 2026 2349". Other languages give no time."""
    month = [number for number, name in enumerate(MONTHS) if name in text.lower()]
    clock = re.search(r"(\d\d?)\D+(\d{4})\D+?(\d\d?)[:_.]?(\d\d)\s*(?:([ap])\.?m\.?)?$", text, re.I)
    if len(month) != 1 or not clock:
        return ()
    day, year, hour, minute = map(int, clock.groups()[:4])
    if clock[5]:
        hour = hour % 12 + 12 * (clock[5].lower() == "p")
    return year, month[0], day, hour, minute


def _with_blackboard_students(uploads: list[Upload]) -> list[Upload]:
    """Its names start with TITLE_USER, and both may hold a "_". A receipt says who it is."""
    prefixes = {upload.student for upload in uploads if upload.student.id is None}
    shared = os.path.commonprefix([prefix.name for prefix in prefixes])  # noqa: RUF071
    title = shared.rpartition("_")[0]
    users = {prefix: prefix.name.removeprefix(f"{title}_") for prefix in prefixes}
    students = {prefix: Student(user, user) for prefix, user in users.items()}
    for prefix, entry, *_ in uploads:
        if prefix in students and entry.kind == "text":
            with suppress(FileError):
                found = RECEIPT.search(entry.read(RECEIPT_BYTES).decode(errors="replace"))
                if found and prefix.name.endswith(f"_{found['id']}"):
                    students[prefix] = Student(found["name"], found["id"])
    return [u._replace(student=students.get(u.student, u.student)) for u in uploads]


def _latest(uploads: list[Upload]) -> list[Entry]:
    """A later attempt with no code in it, such as a report sent afterwards, replaces nothing."""
    if all(upload.attempt for upload in uploads):
        last = max(uploads, key=lambda upload: (upload.entry.may_hold_code, upload.attempt))
        uploads = [upload for upload in uploads if upload.attempt == last.attempt]
    newest = {u.entry.parts: u.version for u in sorted(uploads, key=lambda u: u.version)}
    return [upload.entry for upload in uploads if upload.version == newest[upload.entry.parts]]
