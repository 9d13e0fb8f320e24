"""Packs a page's data small. `unpack` in player/basics.js is the reverse."""

import base64
import zlib
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

from labrider.record.events import Fill
from labrider.views.scene.marks import Array


def pack(data: dict[str, Any]) -> str:
    """JSON, a zero byte and then the arrays, deflated. As base64, nobody's text can be markup."""
    arrays, places = bytearray(), dict[int, dict[str, object]]()

    def set_aside(array: Array | np.generic) -> object:
        if isinstance(array, np.generic):
            return array.item()
        if array.size < 8 and np.isfinite(array).all():
            return (array * 1).ravel().tolist()
        if id(array) not in places:  # many marks share their arrays
            kind, packed = _packed(array.ravel())
            places[id(array)] = {
                "array": kind,
                "start": len(arrays),
                "end": len(arrays) + len(packed),
            }
            arrays.extend(packed)
        return places[id(array)]

    text = msgspec.json.encode(data, enc_hook=set_aside)
    return base64.b64encode(zlib.compress(text + b"\0" + arrays, 4)).decode()


def _packed(flat: Array) -> tuple[str, bytes]:
    if flat.itemsize == 1:
        return "u1", flat.tobytes()
    for kind, scale in ("i4", 1), ("hundredths", 100):
        with np.errstate(all="ignore"):
            whole = np.round(flat * scale).astype("<i4")
        if (whole / scale == flat).all():
            # Neighbours differ by little, so their differences pack well.
            return kind, np.diff(whole, prepend=np.int32(0)).astype("<i4").tobytes()
    return "f8", flat.astype("<f8").tobytes()


def packed_fills(fills: Iterable[Fill], shape: tuple[int, int]) -> list[dict[str, object]]:
    """A plain flood fill is kept as its source, and the walls that differ from the last one's."""
    packed: list[dict[str, object]] = []
    walls = np.zeros(shape, bool)
    for fill in fills:
        if fill.dtype == "<i4" and _is_flood(values := fill.values(shape)):
            toggled, walls = np.flatnonzero(walls != (values < 0)), values < 0
            packed.append({"source": int((values == 1).argmax()), "toggled": toggled})
        else:
            packed.append({"kind": fill.dtype[1:], "deflated": np.frombuffer(fill.data, np.uint8)})
    return packed


def _is_flood(values: Array) -> bool:
    """Whether -1 is a wall, one tile has 1, and each other has 1 more than its least neighbour."""
    if values.min() < -1 or np.count_nonzero(values == 1) != 1:
        return False
    far = np.iinfo(np.int32).max - 1
    padded = np.pad(np.where(values > 0, values, far), 1, constant_values=far)
    across = np.minimum(padded[2:, 1:-1], padded[:-2, 1:-1])
    least = np.minimum(across, np.minimum(padded[1:-1, 2:], padded[1:-1, :-2]))
    return bool(((values == np.where(least < far, least + 1, 0)) | (abs(values) == 1)).all())
