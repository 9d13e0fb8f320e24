"""Runs a study's trials, on all cores."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from labrider.api import prepare
from labrider.errors import InputError
from labrider.formats import open_mission
from labrider.formats.mission_file import MissionReader
from labrider.model import Mission
from labrider.model.units import HOUR
from labrider.record.day import Day, day_of
from labrider.record.endings import Cause
from labrider.record.record import Record
from labrider.runner.cores import usable_cores
from labrider.study.figures import DayResult, Fleet

USUAL_DAYS, MOST_DAYS = 10, 1_000
LEAST_GRACE, GRACE_SHARE = 2 * HOUR, 0.1  # see `cutoff`


class StudyInputs(NamedTuple):
    mission: str
    dispatcher: str
    limits: dict[str, Any]


def usual_days(reader: MissionReader, mission: Mission) -> int:
    """Where nothing is random, every day is the same."""
    return USUAL_DAYS if reader.has_demand or any(lift.wait for lift in mission.site.lifts) else 1


def run_fleets(
    inputs: StudyInputs, sizes: Sequence[int], seeds: Sequence[int], advance: Callable[[], None]
) -> list[Fleet]:
    """Every size of fleet on every seed. `advance` is called after each trial."""
    trials: dict[tuple[int, int], DayResult] = {}
    for key, trial in _trials(inputs, [(size, seed) for size in sizes for seed in seeds]):
        trials[key] = trial
        advance()
    return [Fleet(size, [trials[size, seed] for seed in seeds]) for size in sizes]


def cutoff(mission: Mission) -> float | None:
    """When a fleet that has not finished counts as unable to keep up, and its day is stopped."""
    last = max((request.ready for request in mission.requests), default=0)
    if not last:
        return None  # all is asked for at once, so there is no stream to keep up with
    due = max(request.deadline or 0 for request in mission.requests)
    opens = max((closure.until or 0 for closure in mission.closures), default=0)
    return max(due, max(last, opens) + max(LEAST_GRACE, GRACE_SHARE * last))


def _trials(
    inputs: StudyInputs, keys: list[tuple[int, int]]
) -> Iterator[tuple[tuple[int, int], DayResult]]:
    workers = min(len(keys), usable_cores())
    if workers == 1:
        yield from ((key, _trial(inputs, *key)) for key in keys)
        return
    with ProcessPoolExecutor(workers, initializer=_ignore_ctrl_c) as pool:
        futures = {pool.submit(_trial, inputs, *key): key for key in keys}
        try:
            yield from ((futures[future], future.result()) for future in as_completed(futures))
        except BaseException:
            import psutil

            for worker in psutil.Process().children(recursive=True):
                worker.kill()  # or leaving the pool would wait for their days to end
            raise


def run_day(inputs: StudyInputs, robots: int, seed: int) -> Record:
    """What a dispatcher prints is not shown."""
    mission = _reader(inputs.mission).mission(robots, seed)
    return prepare(mission, None, inputs.limits, len, inputs.dispatcher, cutoff(mission))()


def _trial(inputs: StudyInputs, robots: int, seed: int) -> DayResult:
    record = run_day(inputs, robots, seed)
    ending, day = record.ending, day_of(record)
    if record.refused and robots == 1:
        raise InputError(ending.message)
    stopped = ending.cause is Cause.STOPPED
    return DayResult(
        day,
        stopped or _fell_behind(record, day),
        stopped,
        "" if stopped or ending.outcome == "completed" else ending.full_message,
    )


def _fell_behind(record: Record, day: Day) -> bool:
    """Whether much of the day's work was still open when its last request came."""
    last = max((request.ready for request in record.requests), default=0)
    still_open = sum(r.delivered is None or r.delivered > last for r in record.requests)
    usual = max(GRACE_SHARE * len(record.requests), 3 * len(record.mission.starts) + 3)
    is_harmless = day.on_time.all() and np.isfinite(day.allowed).any()
    return bool(last and still_open > usual and not is_harmless)


_reader = lru_cache(1)(open_mission)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
