"""The one result of every check, whoever shows it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from labrider.record.record import Record

HINT = "\nHint: "
NOT_REACHED = "not-reached"  # the cause of a check that waits on an earlier one


class Failure(NamedTuple):
    message: str
    cause: str
    line: int | None = None
    record: Record | None = None


class Check(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    title: str  # what has to be true
    passed: bool
    message: str  # plain text, to be shown in a fixed-width font
    cause: str = ""  # of a failure: the same for everyone who makes that mistake
    line: int | None = None  # in the script
    record: Record | None = None  # the run that failed
    challenge: bool = False  # failing it does not fail the whole

    @classmethod
    def of(cls, name: str, title: str, failure: Failure | None, challenge: bool = False) -> "Check":
        said = failure._asdict() if failure else {"message": title}
        return cls(name=name, title=title, passed=not failure, challenge=challenge, **said)

    def summary(self) -> dict[str, Any]:
        """Everything but the record."""
        return {name: getattr(self, name) for name in self.__struct_fields__ if name != "record"}


def all_passed(checks: Iterable[Check]) -> bool:
    return all(check.passed or check.challenge for check in checks)


def summary(checks: Sequence[Check]) -> dict[str, Any]:
    """What `--json` prints."""
    return {"passed": all_passed(checks), "checks": [check.summary() for check in checks]}
