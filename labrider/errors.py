"""The errors that LabRider raises for bad input."""

from collections.abc import Iterable


class LabRiderError(Exception):
    """Something that the user gave us cannot be used; the message says what to try."""


class InputError(LabRiderError, ValueError):
    """A bad value or option."""


class FileError(InputError):
    """A bad file, with the line where that is known."""

    def __init__(self, file: object, problem: str, line: int | None = None) -> None:
        super().__init__(file, problem, line)
        self.file, self.problem, self.line = str(file), problem, line

    def __str__(self) -> str:
        where = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{where}: {self.problem}"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a space before it, that names the nearest choice; empty if none is near."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(word.casefold()[:100], by_folded, n=1)
    return f' Did you mean "{by_folded[near[0]]}"?' if near else ""
