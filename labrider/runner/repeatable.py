"""Makes the same script give the same run, whatever it draws at random or keeps in a set."""

import os
import random
import sys
import time
from functools import cache
from itertools import count
from typing import Any, cast

from labrider.runner.monkeypatch import Patches

FIRST_CLOCK_READING = 1_700_000_000


def fix_randomness(patches: Patches) -> None:
    """Every generator that is given no seed, numpy's too, takes one from a fixed stream."""
    seeds, real_seed = random.Random(1), random.Random.seed
    streams = cache(random.Random)  # one for each size, so that numpy's draws disturb no others

    def urandom(size: int) -> bytes:
        return streams(size).randbytes(size)

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, seeds.getrandbits(64) if a is None else a, version)

    patches.callback(random.setstate, random.getstate())
    random.seed(0)
    patches.set(random.Random, seed=seed)
    patches.set(random, seed=seed.__get__(vars(random)["_inst"]), _urandom=urandom)
    patches.set(os, urandom=random.Random(2).randbytes)
    if numpy_random := sys.modules.get("numpy.random"):
        patches.callback(numpy_random.set_state, numpy_random.get_state())
        numpy_random.set_state(numpy_random.RandomState().get_state())  # as its import does


def fix_clock(patches: Patches) -> None:
    """The first reading is always the same, as it is often a seed. Durations stay true."""
    real_time = time.time_ns
    origin: list[int] = []

    def time_ns() -> int:
        now = real_time()
        if not origin:
            origin.append(now)
        return FIRST_CLOCK_READING * 10**9 + now - origin[0]

    patches.set(time, time_ns=time_ns, time=lambda: time_ns() / 10**9)


class SerialNumbers:
    """Numbers the student's objects as they are first hashed, in place of their addresses."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}  # by address
        self._kept: list[object] = []  # numbered objects that cannot report their own deletion
        numbers, counter = self._numbers, count(1)

        def number_of(thing: object) -> int:
            return numbers.get(id(thing)) or numbers.setdefault(id(thing), next(counter))

        def forget(thing: object) -> None:
            numbers.pop(id(thing), None)

        self._number_of, self._forget = number_of, forget

    def adopt(self, kind: Any) -> Any:
        """The outermost decorator of each of the student's classes."""
        if isinstance(kind, type):
            hashes = (vars(base).get("__hash__", self._number_of) for base in kind.__mro__)
            usual = next(method for method in hashes if method is not self._number_of)
            if usual is object.__hash__:
                type.__setattr__(kind, "__hash__", self._number_of)
            elif cast(object, kind.__hash__) is self._number_of:
                # That is a mixin's, which hides a later base's.
                type.__setattr__(kind, "__hash__", usual)
            if not hasattr(kind, "__del__") and not issubclass(kind, tuple):
                type.__setattr__(kind, "__del__", self._forget)
        return kind

    def id(self, thing: object, /) -> int:
        """The student's `id`, which often breaks ties in a heap."""
        reports_deletion = getattr(type(thing), "__del__", None) is self._forget
        if not reports_deletion and id(thing) not in self._numbers:
            self._kept.append(thing)
        return self._number_of(thing)
