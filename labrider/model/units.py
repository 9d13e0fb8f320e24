"""The kinds of number in a mission. Files give seconds, and the clock counts microseconds."""

from typing import Annotated

from msgspec import Meta

from labrider.model import limits

Seconds = Annotated[float, Meta(ge=0, le=limits.SECONDS)]
Rate = Annotated[float, Meta(ge=0.001, le=limits.SECONDS)]
Metres = Annotated[float, Meta(ge=0, le=1000)]
Priority = Annotated[float, Meta(ge=0, le=1_000_000)]
Count = Annotated[int, Meta(ge=1)]
Index = Annotated[int, Meta(ge=0)]
Heading = Annotated[int, Meta(ge=0, le=3)]

HOUR, DAY = 3_600, 86_400


def microseconds(seconds: float) -> int:
    return round(seconds * 1_000_000)


def seconds(microseconds: int) -> float:
    return microseconds / 1_000_000


def clock_time(time: float, clock: float) -> str:
    """As in "08:15:30", or "day 2 08:15:30". `clock` is the time of day at 0 s."""
    days, rest = divmod(round(clock + time), DAY)
    day = f"day {days + 1} " if days else ""
    return f"{day}{rest // HOUR:02}:{rest // 60 % 60:02}:{rest % 60:02}"
