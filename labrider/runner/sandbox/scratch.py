"""Measures and empties the folder that a script may write in."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

MOST_BYTES = 100_000_000
MOST_FILES = 1_000


def is_overfull(folder: Path) -> bool:
    """A folder that is too deep to read, or closed to us, counts as overfull."""
    pending, files, size = [str(folder)], 0, 0
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files, size = files + 1, size + entry.stat(follow_symlinks=False).st_size
                    if files > MOST_FILES or size > MOST_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # the script has just removed it
        except OSError:
            return True
    return False


def empty(home: Path) -> None:
    """Remove all that is in `home`. Unlike `shutil.rmtree`, this copes with any depth."""
    pending, names = [home], count()
    while pending:
        folder = pending.pop()
        with os.scandir(folder) as scan:
            entries = list(scan)
        for entry in entries:
            path = Path(entry.path)
            with suppress(OSError):  # on Windows, a file may still be held open
                if entry.is_dir(follow_symlinks=False):
                    path.chmod(0o700)
                    moved = path if folder == home else path.rename(home / f".{next(names)}")
                    pending.append(moved)
                else:
                    path.unlink()
        if folder != home:
            with suppress(OSError):
                folder.rmdir()
