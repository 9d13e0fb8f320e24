"""The default seed: the same at every grading on one machine, and unknown to students."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from labrider.errors import FileError
from labrider.exercises.tasks import derived_seed
from labrider.formats.files import write_whole

SEEDS = 10**11  # a spreadsheet shows eleven digits in full


def default_seed(assignment: str) -> int:
    """It differs between assignments, so that one's hidden missions say nothing of the next's."""
    return derived_seed(grading_secret(), assignment) % SEEDS


def grading_secret() -> str:
    settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111
    file = Path(settings, "labrider", "grading-secret")
    with suppress(OSError, FileError):
        if not file.exists():
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            write_whole(file, secrets.token_hex(16))
        return file.read_bytes().strip().hex()
    raise FileError(
        file,
        "cannot keep the secret that chooses hidden missions and nicknames here. Give a --seed, "
        "or set XDG_CONFIG_HOME to a folder of your own.",
    )
