"""Undoes what a script did to the interpreter, which the next script has to share.

This keeps honest runs apart. It is no sandbox: a student can fool only their own page.
"""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from labrider.interfaces import Map, Robot
from labrider.interfaces.values import Values

# Some of their modules cannot be imported twice, and the rest would be slow to.
KEPT_PACKAGES = {"labrider", "msgspec", "numpy", "yaml"}


@contextmanager
def restoring_interpreter() -> Iterator[None]:
    """Give the block an empty folder, and then put back every module and the student's classes."""
    with ExitStack() as undo:
        undo.callback(gc.collect)  # a script's globals and functions hold each other
        undo.enter_context(chdir(undo.enter_context(TemporaryDirectory())))
        undo.callback(_restore_environment, dict(os.environ))
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(sys.settrace, sys.gettrace())
        for kind in (Robot, Map, Values):
            undo.callback(_restore_class, kind, dict(vars(kind)))
        undo.callback(_restore_imports, dict(sys.modules))
        spaces = [vars(module) for module in sys.modules.values() if isinstance(module, ModuleType)]
        undo.callback(_restore_names, [(names, names.copy()) for names in spaces])
        yield


def _restore_names(spaces: list[tuple[dict[str, Any], dict[str, Any]]]) -> None:
    for names, before in spaces:
        names.update(before)
    for names, before in spaces:
        for name in names.keys() - before.keys() if len(names) > len(before) else ():
            submodule = f"{names.get('__name__')}.{name}"
            if not (submodule in sys.modules and _is_kept(submodule)):
                del names[name]


def _restore_imports(before: dict[str, ModuleType]) -> None:
    for name in sys.modules.keys() - before.keys():
        if not _is_kept(name):
            del sys.modules[name]
    sys.modules.update(before)


def _is_kept(module: str) -> bool:
    return module.partition(".")[0] in KEPT_PACKAGES


def _restore_class(kind: type, before: dict[str, Any]) -> None:
    for name in vars(kind).keys() - before.keys():
        delattr(kind, name)
    for name, value in before.items():
        if vars(kind).get(name) is not value:
            setattr(kind, name, value)


def _restore_environment(before: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(before)
