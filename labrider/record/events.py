"""Everything that can happen in a run, in the order of `time`. Times are whole microseconds.

Writes, fills, prints and annotations are *notes*: a controller makes them, and they change
nothing in the world. A `line` of a `file` of the controller's source is 0 where it is not known.
"""

import zlib
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.errors import InputError
from labrider.model import Place, Stop, Tile
from labrider.model.units import Heading, Index
from labrider.record.script import FileIndex, Line

# Records and scripts' messages come from outside, so their numbers are checked as they are read.
Time = Annotated[int, msgspec.Meta(ge=0, le=2**62)]
Whole = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
ActionKind = Literal["forward", "backward", "left", "right", "wait"]


class _Event(msgspec.Struct, array_like=True, omit_defaults=True, tag=str.lower, gc=False):
    time: Time


class Action(_Event):
    """One action, from `time` to `ended`, and where it left the robot.

    In a fleet, one action stands for a whole straight drive at a steady speed.
    """

    ended: Time
    robot: Index
    kind: ActionKind
    x: int
    y: int
    heading: Heading
    battery: Time | None = None
    line: Line = 0
    file: FileIndex = 0
    result: Literal["done", "safety_stop", "bump", "crash", "flat"] = "done"

    @property
    def waited(self) -> int:
        return self.ended - self.time if self.kind == "wait" else 0


class Taken(_Event):
    """A robot was given a request, which may have been another robot's until now."""

    robot: Index
    request: Index


class Served(_Event):
    """A robot serves a stop until `left`. Stops in a row on one tile share when it `arrived`."""

    robot: Index
    stop: Stop
    arrived: Time
    left: Time
    battery: Time | None = None


class Ride(_Event):
    """A robot calls a lift at `time`. This follows the `Served` of its lift stop."""

    robot: Index
    lift: Index
    to: Place
    boarded: Time  # the car has come
    departed: Time  # the robot leaves its floor
    arrived: Time  # it is on the other floor
    ended: Time  # it can drive on


class People(_Event):
    """Those who have moved: each one's number, x, y, and whether they stand aside."""

    moved: list[tuple[int, int, int, bool]]


class Shut(_Event):
    """The numbers of the closures that are really shut, from now on."""

    closures: list[int]


class Belief(_Event):
    """The closures and people that a robot counts as in its way on its floor, from now on."""

    robot: Index
    closures: list[int]
    people: list[int]
    doors_cleared: list[Place]  # every door counts as shut until it is named here


class Seen(_Event):
    """The tiles of an unknown map that a robot sees for the first time."""

    robot: Index
    floor: Index
    tiles: list[Tile]


class Write(_Event):
    """`map.value[x, y] = value`. A write that changes neither value nor line is left out."""

    x: int
    y: int
    value: Whole | float | Literal["inf", "-inf", "nan"]  # JSON has no such numbers
    line: Line
    file: FileIndex = 0

    @property
    def number(self) -> float:
        return float(self.value) if isinstance(self.value, str) else self.value


class Fill(_Event):
    """`map.fill(values)`, packed. Neighbours differ by little, so differences pack well."""

    dtype: Literal["<i4", "<f8"]
    data: bytes
    line: Line
    file: FileIndex = 0

    @classmethod
    def of(cls, time: int, values: NDArray[Any], line: int, file: int = 0) -> "Fill":
        """Pack an array of int32 or float64."""
        if values.dtype.kind == "f":
            return cls(time, "<f8", zlib.compress(values.astype("<f8").tobytes(), 1), line, file)
        steps = values.astype("<i4", order="C").ravel()
        steps[1:] -= values.ravel()[:-1]
        return cls(time, "<i4", zlib.compress(steps.data, 1), line, file)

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
    file: FileIndex = 0


class Annotation(_Event):
    """What an outside program shows on a tile. No text clears it; no tile clears the layer."""

    layer: Literal["color", "text", "wall"]
    tile: Tile | None
    text: str = ""


Note = Write | Fill | Print
Event = Action | Taken | Served | Ride | People | Shut | Belief | Seen | Note | Annotation
