"""The files in a folder or a zip, without the clutter. A zip is read, never unpacked."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Literal

import msgspec

from labrider.errors import FileError
from labrider.record.script_file import SCRIPT_SUFFIXES

MOST_ENTRIES = 200_000
DEEPEST = 12
INNER_ZIP_BYTES = 20_000_000
CLUTTER = {"__macosx", "__pycache__", "venv", "site-packages", "thumbs.db", "desktop.ini"}
UTF8_NAMES, ENCRYPTED = 0x800, 0x1
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Entry(msgspec.Struct, frozen=True):
    parts: tuple[str, ...]
    kind: Literal["file", "folder", "link", "text"]  # text was typed into a course site
    opener: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        return "" if self.kind == "folder" else os.path.splitext(self.parts[-1])[1].lower()  # noqa: PTH122

    @property
    def is_code(self) -> bool:
        return self.kind != "text" and self.suffix in SCRIPT_SUFFIXES

    @property
    def may_hold_code(self) -> bool:
        return self.is_code or self.suffix == ".zip"

    def as_text(self) -> "Entry":
        return self if self.kind == "link" else msgspec.structs.replace(self, kind="text")

    def at(self, *parts: str) -> "Entry":
        return msgspec.structs.replace(self, parts=parts)

    def read(self, limit: int) -> bytes:
        name = self.parts[-1]
        if self.kind == "link":  # it could lead to a classmate's work, or to the teacher's
            raise FileError(name, "this is a link or a special file, so it is not read.")
        try:
            with self.opener() as file:
                data = file.read(limit + 1)
        except FileError:
            raise
        except DAMAGE as error:
            reason = getattr(error, "strerror", None) or "it is damaged"
            raise FileError(name, f"cannot read it: {reason}.") from None
        if len(data) > limit:
            raise FileError(name, f"the file is too large. The most is {limit / 1e6:g} MB.")
        return data


def entries_of(path: Path) -> list[Entry]:
    """What a folder or a zip holds. A single script holds itself."""
    try:
        if path.is_dir():
            return _at_most(path, _in_folder(str(path), ()))
        if not path.is_file():
            raise FileError(path, "there is no such folder or zip.")
    except OSError as error:
        raise FileError(path, f"cannot read it: {error.strerror}.") from None
    if path.suffix.lower() in SCRIPT_SUFFIXES:
        return [Entry((_readable(path.name),), "file", partial(_open_file, path))]
    return _in_zip(path, path, ())


def unzipped(entry: Entry) -> list[Entry]:
    """What one student's own zip holds."""
    return _in_zip(entry.parts[-1], io.BytesIO(entry.read(INNER_ZIP_BYTES)), entry.parts[:1])


def _in_folder(folder: str, above: tuple[str, ...]) -> Iterator[Entry]:
    with os.scandir(folder) as scan:
        items = [item for item in scan if not _is_clutter(item.name)]
    for item in items:
        parts, opener = (*above, _readable(item.name)), partial(_open_file, item.path)
        if not item.is_dir(follow_symlinks=False):
            yield Entry(parts, "file" if item.is_file(follow_symlinks=False) else "link", opener)
        elif len(parts) < DEEPEST and not os.path.exists(f"{item.path}/pyvenv.cfg"):  # noqa: PTH110
            yield Entry(parts, "folder", opener)
            with suppress(OSError):  # its student gets a row that says there is no script
                yield from _in_folder(item.path, parts)


def _in_zip(name: object, file: Path | IO[bytes], above: tuple[str, ...]) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except DAMAGE:
        raise FileError(name, "this is not a zip, or it is damaged or cut off.") from None

    def entries() -> Iterator[Entry]:
        for member in archive.infolist():
            written = _member_name(member)
            # Whatever a name says, it is a place inside the archive.
            steps = (step.replace(":", "_") for step in re.split(r"[/\\]", written))
            parts = tuple(step for step in steps if step.strip(". "))
            if parts and len(parts) <= DEEPEST and not any(map(_is_clutter, parts)):
                opener = partial(_open_member, archive, member)
                if written.endswith(("/", "\\")):
                    yield Entry(above + parts, "folder", opener)
                else:
                    is_link = stat.S_ISLNK(member.external_attr >> 16)
                    yield Entry(above + parts, "link" if is_link else "file", opener)

    return _at_most(name, entries())


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so."""
    if not member.flag_bits & UTF8_NAMES:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _open_file(path: Path | str) -> IO[bytes]:
    return Path(path).open("rb")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & ENCRYPTED:
        raise FileError(member.filename, "it has a password. Zip it again without one.")
    # zipfile unpacks the other methods with no bound on the result.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(member.filename, "it is packed by an unusual method. Use plain deflate.")
    return archive.open(member)


def _at_most(name: object, entries: Iterable[Entry]) -> list[Entry]:
    listed = list(islice(entries, MOST_ENTRIES + 1))
    if len(listed) > MOST_ENTRIES:
        raise FileError(name, f"it holds more than {MOST_ENTRIES:,} files.")
    return listed


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in CLUTTER


def _readable(name: str) -> str:
    """A name on disk need not be valid text."""
    return name.encode(errors="backslashreplace").decode()
