"""Reading users' files within limits, and writing ours whole or not at all."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from pathlib import Path

from labrider.errors import FileError
from labrider.model import limits

YAML_SUFFIXES = (".yaml", ".yml")

_inputs: ContextVar[list[Path]] = ContextVar("inputs")


@contextmanager
def inputs_read() -> Iterator[list[Path]]:
    """Collect every file that is read inside the block, to keep outputs off them."""
    inputs: list[Path] = []
    token = _inputs.set(inputs)
    try:
        yield inputs
    finally:
        _inputs.reset(token)
        _inputs.get([]).extend(inputs)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    if not os.path.isfile(path):  # noqa: PTH113 - unlike Path.is_file, it takes any name
        there = os.path.exists(path)  # noqa: PTH110
        raise FileError(path, "this is not a file." if there else "there is no such file.")
    try:
        if path.stat().st_size > limit:
            raise FileError(path, f"the file is too large. The most is {limit / 1e6:g} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot read it: {error.strerror}.") from None
    _inputs.get([]).append(path.absolute())
    return data


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """A UTF-8 file's text, with every line ending made a plain newline."""
    data = read_bytes(path, limit)
    if max(data.count(b"\n"), data.count(b"\r")) > limits.TEXT_LINES:
        raise FileError(path, f"the file is too long. The most is {limits.TEXT_LINES:,} lines.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, "this is not UTF-8 text. Save the file as UTF-8.", line) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_outputs(
    paths: Iterable[Path], suffixes: Collection[str], inputs: Collection[Path] = ()
) -> None:
    """Refuse now, before any work is done, an output that could not or must not be written."""
    for path in paths:
        if path.suffix.lower() not in suffixes:
            raise FileError(path, f"end the name with one of {', '.join(suffixes)}.")
        with _writing(path) as draft:
            if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
                raise FileError(path, "cannot write it: it is read-only, or not a file.")
            if path.exists() and any(read.exists() and path.samefile(read) for read in inputs):
                raise FileError(path, "this is one of the inputs. Choose another name.")
            draft.touch()


def write_whole(path: Path, data: bytes | str | Iterable[str]) -> None:
    """Write beside the file and then swap, so that a failure leaves the old file as it was."""
    with _writing(path) as draft:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            for piece in [data] if isinstance(data, bytes | str) else data:
                file.write(piece.encode() if isinstance(piece, str) else piece)
        draft.replace(path.resolve())


def save_elsewhere(path: Path, save: Callable[[Path], object], label: str) -> Path | None:
    """Save under a new name, in the first of a few folders that takes it. Nothing is replaced."""
    import tempfile

    for folder in (lambda: path.parent, Path.cwd, tempfile.gettempdir, Path.home):
        with suppress(OSError, RuntimeError, FileError):
            labels = (f"{label}-{number}" if number > 1 else label for number in count(1))
            names = (Path(folder(), f"{path.stem}.{each}{path.suffix}") for each in labels)
            save(other := next(name for name in names if not os.path.lexists(name)))
            return other
    return None


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    draft = Path(os.path.realpath(path)).with_name(f".labrider-{os.urandom(6).hex()}.part")
    try:
        yield draft
    except FileNotFoundError:
        raise FileError(path, f'cannot write it: there is no folder "{path.parent}".') from None
    except OSError as error:
        raise FileError(path, f"cannot write it: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
