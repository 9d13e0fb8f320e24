"""The part of a run that a picture or a page is to show."""

from typing import NamedTuple


class Focus(NamedTuple):
    actions: int | None = None  # the moment after so many
    seconds: float | None = None  # or a time on the clock
    robot: int | None = None  # one to follow, counted from 0
    request: int | None = None


WHOLE_RUN = Focus()
