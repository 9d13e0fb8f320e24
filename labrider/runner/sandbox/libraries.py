"""The only files that a script may read: Python, its packages and the system's libraries."""

import site
import sysconfig
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
NEEDED = ("numpy", "msgspec", "psutil", "landlockpy", "seccompy")
SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/zoneinfo", "/dev/urandom"),
)


def package_folders() -> list[Path]:
    """Where packages are installed. Not `sys.path`, which may hold the teacher's own folder."""
    folders = [*map(Path, site.getsitepackages())]
    if site.ENABLE_USER_SITE:
        folders.append(Path(site.getusersitepackages()))
    specs = filter(None, map(find_spec, NEEDED))
    folders += [Path(spec.origin).parents[1] for spec in specs if spec.origin]
    return _existing(folders)


def library_paths() -> list[Path]:
    """Of a clone only the package is here, and of a virtual environment only its packages."""
    standard = Path(sysconfig.get_path("stdlib"))
    shared_objects = standard.parent.glob("*.so*")  # a Conda Python keeps its own
    return _existing([standard, *shared_objects, *package_folders(), PACKAGE, *map(Path, SYSTEM)])


def without(path: Path, private: Collection[Path]) -> Iterator[Path]:
    """The files and folders that together make up `path`, less the private ones inside it."""
    if not any(other.is_relative_to(path) for other in private):
        yield path
    elif path not in private and path.is_dir():
        for child in path.iterdir():
            if not child.is_symlink():
                yield from without(child, private)


def _existing(paths: list[Path]) -> list[Path]:
    return list(dict.fromkeys(path.resolve() for path in paths if path.exists()))
