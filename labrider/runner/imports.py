"""What a script's imports do: its own modules are followed, and LabRider can be hidden."""

import builtins
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from labrider.runner.monkeypatch import Patches

PACKAGE = str(Path(__file__).parents[1])
Compile = Callable[[str, str], CodeType]  # takes a module's source and its file's name


def is_students_file(filename: str, folder: str | None) -> bool:
    """Whether it lies in the script's folder, and not in a library that is installed there."""
    path = Path(filename)
    if folder is None or not path.is_relative_to(folder):
        return False
    libraries = (Path(library) for library in (PACKAGE, sys.prefix, sys.base_prefix))
    return "site-packages" not in path.relative_to(folder).parts and not any(
        path.is_relative_to(library) and Path(folder) in library.parents for library in libraries
    )


def follow_modules(
    patches: Patches, folder: str, compile: Compile, names: Mapping[str, object]
) -> None:
    """Compile the student's modules with `compile`, and begin each with `names` as globals."""

    class Loader(SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            vars(module).update(names)
            exec(compile(self.get_source(self.name) or "", self.path), vars(module))

    class Finder:
        def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
            if not (spec := PathFinder.find_spec(name, *where)):
                return None
            places = [spec.origin] if spec.origin else spec.submodule_search_locations
            if any(is_students_file(place, folder) for place in places or ()):
                patches.callback(sys.modules.pop, name, None)
                if type(spec.loader) is SourceFileLoader:
                    spec.loader = Loader(name, spec.loader.path)
                return spec
            return None

    finders: list[Any] = list(sys.meta_path)
    finders.insert(finders.index(PathFinder), Finder())
    patches.set(sys, path=[folder, *sys.path], meta_path=finders)


def hide_labrider(patches: Patches, student: ModuleType) -> None:
    """Take LabRider out of `sys.modules`, all but `labrider.student`, and refuse to load it again.

    Import statements in LabRider's own modules still work.
    """
    package = ModuleType("labrider")
    vars(package).update(student=student, __path__=[], __getattr__=_refuse_attribute)
    real_import, stand_ins = builtins.__import__, {"labrider": package, student.__name__: student}
    real = _swap_labrider(stand_ins)
    patches.callback(lambda: _swap_labrider(real))

    def is_hidden() -> bool:
        return sys.modules.get("labrider") is not real["labrider"]

    class Finder:
        def find_spec(self, name: str, *where: object) -> None:
            if is_hidden() and name.partition(".")[0] == "labrider":
                _refuse(name)

    def guarded_import(name: str, globals: Any = None, *rest: Any, **options: Any) -> Any:
        importer = real.get(globals.get("__name__", "")) if type(globals) is dict else None
        if (
            importer is None
            or importer is student
            or vars(importer) is not globals
            or not is_hidden()
        ):
            return real_import(name, globals, *rest, **options)
        _swap_labrider(real)
        try:
            return real_import(name, globals, *rest, **options)
        finally:
            real.update(_swap_labrider(stand_ins))

    patches.set(sys, meta_path=[Finder(), *sys.meta_path])
    patches.set(builtins, __import__=guarded_import)


def _swap_labrider(modules: Mapping[str, ModuleType]) -> dict[str, ModuleType]:
    """Put these in place of LabRider's entries in `sys.modules`, and return the old ones."""
    names = [name for name in list(sys.modules) if name.partition(".")[0] == "labrider"]
    old = {name: sys.modules.pop(name) for name in names}
    sys.modules.update(modules)
    return old


def _refuse(name: str) -> NoReturn:
    raise ImportError(f"{name} is not available while a script is checked or graded")


def _refuse_attribute(name: str) -> NoReturn:
    if name.startswith("__"):
        raise AttributeError(name)
    _refuse(f"labrider.{name}")
