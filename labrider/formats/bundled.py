"""The worlds and missions that come with LabRider."""

import os
from pathlib import Path
from typing import Literal

BundleKind = Literal["worlds", "missions"]

DEFAULT = "clinic"


def shipped(name: str) -> Path:
    """A file or folder from the top of the project, such as `courses`."""
    package = Path(__file__).parents[1]
    # A wheel carries these inside the package; a clone has them beside it.
    return (package / "bundled" if (package / "bundled").is_dir() else package.parent) / name


def beside(folder: Path, written: str) -> Path:
    """A path as a user wrote it in a file that is in `folder`."""
    return folder / os.path.expanduser(written.replace("\\", "/"))  # noqa: PTH111 - never raises


def bundled(kind: BundleKind) -> dict[str, Path]:
    """Each bundled file by its name, the default first."""
    files = sorted(shipped(kind).glob("*.yaml"), key=lambda file: (file.stem != DEFAULT, file))
    return {file.stem: file for file in files}


def summary(file: Path) -> str:
    """What a bundled file teaches: the comment on its first line."""
    return file.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
