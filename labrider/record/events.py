"""Everything that can happen in a run. Times are whole microseconds.

A `line` is a line of the controller's source, or 0 where that is not known.
"""

import zlib
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.errors import InputError
from labrider.model import Tile
from labrider.model.mission import Heading
from labrider.record.script import Line

# Records and scripts' reports come from outside, so their numbers are checked as they are read.
Time = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
Whole = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
ActionKind = Literal["forward", "backward", "left", "right", "wait"]


class _Event(msgspec.Struct, array_like=True, tag=str.lower, gc=False):
    pass


class Action(_Event):
    """One action, and where it left the robot. What it brought about follows it."""

    kind: ActionKind
    line: Line
    x: int
    y: int
    heading: Heading
    time: Time
    battery: Time | None = None
    result: Literal["done", "safety_stop", "crash", "flat"] = "done"
    waited: Time = 0


class Write(_Event):
    """`map.value[x, y] = value`. A write that changes neither value nor line is left out."""

    x: int
    y: int
    value: Whole | float | Literal["inf", "-inf", "nan"]  # JSON has no such numbers
    line: Line

    @property
    def number(self) -> float:
        return float(self.value) if isinstance(self.value, str) else self.value


class Fill(_Event):
    """`map.fill(values)`, packed. Neighbours differ by little, so differences pack well."""

    dtype: Literal["<i4", "<f8"]
    data: bytes
    line: Line

    @classmethod
    def of(cls, values: NDArray[Any], line: int) -> "Fill":
        """Pack an array of int32 or float64."""
        if values.dtype.kind == "f":
            return cls("<f8", zlib.compress(values.astype("<f8").tobytes(), 1), line)
        steps = values.astype("<i4", order="C").ravel()
        steps[1:] -= values.ravel()[:-1]
        return cls("<i4", zlib.compress(steps.data, 1), line)

    def values(self, shape: tuple[int, int]) -> NDArray[Any]:
        size = shape[0] * shape[1] * np.dtype(self.dtype).itemsize
        try:
            flat = np.frombuffer(zlib.decompressobj().decompress(self.data, size), self.dtype)
            return (flat if self.dtype == "<f8" else flat.cumsum(dtype=np.int32)).reshape(shape)
        except (zlib.error, ValueError):
            raise InputError("the run's tile values are damaged.") from None


class Print(_Event):
    text: str
    line: Line


class Served(_Event):
    """The robot reached the itinerary's stop number `stop`, and was free to go on at `left`."""

    stop: int
    arrived: Time
    left: Time
    battery: Time | None = None


class People(_Event):
    """Those who have moved: each one's number, x, y, and whether they stand aside."""

    moved: list[tuple[int, int, int, bool]]


class Shut(_Event):
    """The numbers of the closures that are really shut, from now on."""

    closures: list[int]


class Belief(_Event):
    """The closures and people that the robot counts as in its way, from now on."""

    closures: list[int]
    people: list[int]
    doors_cleared: list[Tile]  # every door counts as shut until it is named here


Event = Action | Write | Fill | Print | Served | People | Shut | Belief
