"""What a study found, with 95% confidence intervals."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from labrider.model import Mission
from labrider.record.day import PARTS, Day, pooled
from labrider.record.record import Record
from labrider.views.day_text import by_priority

Z = 1.96
# Student's t for 1 to 9 degrees of freedom. Beyond that, a formula is within 1% of it.
T = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)


class Estimate(NamedTuple):
    """One day alone gives no interval."""

    value: float
    interval: tuple[float, float] | None


class DayResult(NamedTuple):
    """One fleet on one day."""

    day: Day
    overwhelmed: bool  # the queue grew and was not cleared
    stopped: bool  # with requests still open, long after the last was ready
    failure: str  # why the run ended early, if it did


class Fleet(msgspec.Struct, dict=True):
    robots: int
    trials: list[DayResult]

    @cached_property
    def all_days(self) -> Day:
        return pooled([trial.day for trial in self.trials])

    @property
    def keeps_up(self) -> bool:
        return not any(trial.overwhelmed for trial in self.trials)

    @property
    def failure(self) -> str:
        return next((trial.failure for trial in self.trials if trial.failure), "")

    def on_time(self, chosen: NDArray[np.bool_] | None = None) -> Estimate:
        """Of all requests that are judged, or of those that are `chosen` among `all_days`."""
        days = self.all_days
        counted = days.judged if chosen is None else chosen
        share = self._mean(days.on_time, counted)
        if share.interval is None:
            return share
        # Days that all score alike have no spread, yet a few requests prove little.
        low, high = _wilson(share.value, int(counted.sum()))
        return Estimate(
            share.value, (max(0, min(share.interval[0], low)), min(1, max(share.interval[1], high)))
        )

    def turnaround(self, chosen: NDArray[np.bool_] | None = None) -> Estimate:
        days = self.all_days
        return self._mean(days.turnaround, days.priority >= 0 if chosen is None else chosen)

    def slowest_twentieth(self, chosen: NDArray[np.bool_] | None = None) -> float:
        """The 95th percentile of the turnaround."""
        times = self.all_days.turnaround if chosen is None else self.all_days.turnaround[chosen]
        return float(np.percentile(times, 95)) if len(times) else 0.0

    def figures(self) -> dict[str, Any]:
        days, whole = self.all_days, sum(self.all_days.parts.values()) or 1
        due = np.isfinite(days.allowed)
        return {
            "robots": self.robots,
            **self._figures(None, None),
            "busy": days.busy,
            "keeps_up": self.keeps_up,
            "failure": self.failure or None,
            "bottleneck": days.bottleneck,
            "turnaround_parts": {PARTS[part]: time / whole for part, time in days.parts.items()},
            "priorities": [
                {
                    "priority": name,
                    **self._figures(chosen, chosen & due if (chosen & due).any() else chosen),
                }
                for name, chosen in by_priority(days)
            ],
        }

    def _figures(
        self, chosen: NDArray[np.bool_] | None, judged: NDArray[np.bool_] | None
    ) -> dict[str, Any]:
        on_time, turnaround = self.on_time(judged), self.turnaround(chosen)
        return {
            "requests": len(self.all_days.priority) if chosen is None else int(chosen.sum()),
            "on_time": on_time.value,
            "on_time_interval": on_time.interval,
            "turnaround_mean": turnaround.value,
            "turnaround_mean_interval": turnaround.interval,
            "turnaround_p95": self.slowest_twentieth(chosen),
        }

    def _mean(self, values: NDArray[Any], counted: NDArray[np.bool_]) -> Estimate:
        """Requests of one day queue behind each other, so only whole days are independent."""
        day = np.repeat(np.arange(len(self.trials)), [len(t.day.priority) for t in self.trials])
        totals = np.bincount(day[counted], values[counted], len(self.trials))
        return ratio(
            totals.tolist(), np.bincount(day[counted], minlength=len(self.trials)).tolist()
        )


class Study(NamedTuple):
    mission: Mission  # the first day's
    dispatcher: str
    target: float  # the share that is to be on time
    fleets: list[Fleet]
    first_day: Callable[[int], Record]  # runs it again, with so many robots

    @property
    def days(self) -> int:
        return len(self.fleets[0].trials)

    @property
    def has_deadlines(self) -> bool:
        return bool(np.isfinite(self.fleets[0].all_days.allowed).any())

    @property
    def enough(self) -> Fleet | None:
        """The smallest fleet that meets the target. With no deadlines, it must keep up too."""
        able = (f for f in self.fleets if not f.failure and (f.keeps_up or self.has_deadlines))
        return next((f for f in able if f.on_time().value >= self.target - 1e-12), None)

    def figures(self) -> dict[str, Any]:
        """For `--json`."""
        return {
            "mission": self.mission.name,
            "dispatcher": self.dispatcher,
            "days": self.days,
            "seed": self.mission.seed,
            "target": self.target,
            "enough": self.enough.robots if self.enough else None,
            "fleets": [fleet.figures() for fleet in self.fleets],
        }


def ratio(totals: Sequence[float], counts: Sequence[int]) -> Estimate:
    """The mean over all items, from each day's total and count: the ratio estimator."""
    days, count = len(counts), sum(counts)
    value = sum(totals) / count if count else 0.0
    if days < 2 or not count:
        return Estimate(value, None)
    squares = sum((total - value * n) ** 2 for total, n in zip(totals, counts, strict=True))
    error = math.sqrt(squares * days / (days - 1)) / count
    t = T[days - 2] if days - 1 <= len(T) else Z + 2.6 / (days - 1)
    return Estimate(value, (max(0.0, value - t * error), value + t * error))


def _wilson(share: float, count: int) -> tuple[float, float]:
    middle = share + Z**2 / (2 * count)
    half = Z * math.sqrt(share * (1 - share) / count + (Z / (2 * count)) ** 2)
    return (middle - half) / (1 + Z**2 / count), (middle + half) / (1 + Z**2 / count)
