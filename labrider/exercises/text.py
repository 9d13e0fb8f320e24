"""Checks as text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from labrider.exercises.check import NOT_REACHED, Check, all_passed

WIDEST = 100  # columns; two pictures that need more go one above the other
GAP = "    "


def checks_text(checks: Sequence[Check]) -> Iterator[tuple[str, str | None]]:
    """A line for each check and then the failures in full, each with a style for `say`."""
    width = max(len(check.name) for check in checks)
    for check in checks:
        mark, style = _mark(check)
        yield f"{mark:6}  {check.name:{width}}  {check.title}", style
    for check in checks:
        if not check.passed and check.cause != NOT_REACHED:
            yield f"\n{check.name}", _mark(check)[1]
            yield check.message, None
    needed = [check.passed for check in checks if not check.challenge]
    style = "bold green" if all_passed(checks) else "bold red"
    yield f"\n{sum(needed)} of {len(needed)} passed.", style


def _mark(check: Check) -> tuple[str, str]:
    if check.passed:
        return "passed", "green"
    if check.cause == NOT_REACHED:
        return "later", "dim"
    return ("to try", "yellow") if check.challenge else ("FAILED", "bold red")


def side_by_side(left: str, right: str) -> str:
    lefts, rights = left.split("\n"), right.split("\n")
    width = max(map(len, lefts))
    if width + len(GAP) + max(map(len, rights)) > WIDEST:
        return f"{left}\n\n{right}"
    pairs = zip_longest(lefts, rights, fillvalue="")
    return "\n".join(f"{one:{width}}{GAP}{other}".rstrip() for one, other in pairs)
