"""Builds the archive that Gradescope takes. `autograder` is what runs inside it."""

import argparse
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from labrider.formats.bundled import shipped

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
SCRIPTS = ("setup.sh", "run_autograder")
EXERCISE = "exercise"  # the folder of all that a student must not read
GRADING = "grading.json"


def build_archive(args: argparse.Namespace) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in _files(args):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or unzip would ignore the mode
            member.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _files(args: argparse.Namespace) -> Iterator[tuple[str, bytes | str]]:
    import msgspec

    from labrider.classroom import assignment
    from labrider.exercises.host import grading_host
    from labrider.exercises.packed import pack

    with grading_host() as host:
        work = assignment.prepare(assignment.rubric_of(args), args, host)
    yield from (
        (f"{EXERCISE}/{name}", data) for name, data in pack(work.exercise, work.tasks).items()
    )
    yield f"{EXERCISE}/{GRADING}", msgspec.json.encode((work.seed, work.script_rule))
    for name in SCRIPTS:  # read as text, because a Windows clone may have changed the line ends
        yield name, (HERE / name).read_text(encoding="utf-8")
    yield "requirements.txt", "\n".join(_dependencies()) + "\n"

    for file in sorted(PACKAGE.rglob("*")):
        inside = file.relative_to(PACKAGE)
        if file.is_file() and not {"__pycache__", "bundled", "starters"} & set(inside.parts):
            yield f"library/labrider/{inside.as_posix()}", file.read_bytes()
    for kind in ("worlds", "missions"):
        for file in sorted(filter(Path.is_file, shipped(kind).rglob("*"))):
            inside = file.relative_to(shipped(kind))
            yield f"library/labrider/bundled/{kind}/{inside.as_posix()}", file.read_bytes()


def _dependencies() -> list[str]:
    """A clone may never have been installed, and a wheel has no pyproject.toml."""
    import tomllib
    from importlib.metadata import requires

    if (project := shipped("pyproject.toml")).is_file():
        return list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"])
    return [line for line in requires("labrider") or () if "extra ==" not in line]
