"""Reads a student's script, or a notebook's code."""

from importlib.util import decode_source
from pathlib import Path

from labrider.errors import FileError
from labrider.formats import notebook
from labrider.formats.files import read_bytes
from labrider.model import limits
from labrider.record.script import Script

SCRIPT_SUFFIXES = (".py", notebook.SUFFIX)


def read_script(path: Path) -> Script:
    if path.suffix.lower() == notebook.SUFFIX:
        code = notebook.notebook_source(path, read_bytes(path, limits.NOTEBOOK_BYTES))
        return script_from_bytes(path, code.encode())
    return script_from_bytes(path, read_bytes(path, limits.SCRIPT_BYTES))


def script_from_bytes(path: Path, data: bytes) -> Script:
    try:
        source = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        raise FileError(path, "this is not UTF-8 text. Save the file as UTF-8.") from None
    return Script(path.name.encode(errors="replace").decode(), source)
