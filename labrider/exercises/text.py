"""Checks and marks as text."""

from collections.abc import Iterator, Sequence

from labrider.exercises.results import (
    BROKEN,
    NOT_REACHED,
    Check,
    Result,
    all_passed,
    points,
    total,
)

Styled = tuple[str, str | None]  # a line, and a style for `say`


def checks_text(checks: Sequence[Check], results: list[Result] | None = None) -> Iterator[Styled]:
    """A line for each check, the failures in full, and then any marks."""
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
    if results:
        yield marks_text(results), None


def marks_text(results: list[Result]) -> str:
    """The score, and what was lost on the worst mission."""
    lines = [f"On these {len(results)} missions it scores {points(total(results))} of 100."]
    if (worst := min(results, key=lambda result: result.earned)).losses:
        lines.append(f'It loses most on "{worst.name}":')
        lines += [f"  {loss.part}: {loss.reason}" for loss in worst.losses]
        lines += [worst.message] if worst.message.startswith("Hint: ") else []
    return "\n".join(lines)


def _mark(check: Check) -> tuple[str, str]:
    if check.passed:
        return "passed", "green"
    if check.cause == NOT_REACHED:
        return "later", "dim"
    if check.cause == BROKEN:
        return "BROKEN", "bold magenta"
    return ("to try", "yellow") if check.challenge else ("FAILED", "bold red")
