"""A controller's source, in one file or several."""

from typing import Annotated, Literal

import msgspec

Line = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]  # 0 where it is not known
FileIndex = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]  # into `Script.files`
Location = tuple[int, int]  # a file's index and a line
NOWHERE = (0, 0)


class SourceFile(msgspec.Struct, frozen=True):
    name: str  # relative to the main file's folder, with forward slashes
    source: str


class Script(msgspec.Struct, frozen=True):
    """The main file, and the student's own modules that it imported.

    `first_line` is above 1 for a function cut from a longer file.
    """

    name: str
    source: str = ""
    first_line: Line = 1
    kind: Literal["script", "function", "built-in"] = "script"
    modules: tuple[SourceFile, ...] = ()

    @property
    def files(self) -> tuple[SourceFile, ...]:
        """The main file comes first."""
        return SourceFile(self.name, self.source), *self.modules

    def text_of(self, line: int, file: int = 0) -> str:
        lines = self.files[file].source.split("\n")
        index = line - (1 if file else self.first_line)
        return lines[index] if 0 <= index < len(lines) else ""

    def place(self, line: int | None, file: int = 0) -> str:
        """As in "flood.py, line 7"."""
        name = self.files[file].name
        return f"{name}, line {line}" if line else name
