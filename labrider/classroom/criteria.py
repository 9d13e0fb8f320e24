"""The parts of a mission's mark. Each is a function that says how far one run falls short."""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import msgspec

from labrider.exercises.lesson.fill import FILLED, FillHistory
from labrider.exercises.lesson.progress import DROVE, TITLES
from labrider.planning import flood_fill
from labrider.record.record import Record

# Each is a multiple of the reference's moves.
SURPRISES = 1.5  # where doors, closures or people may turn an equally good route into a longer one
WANDERING = 2  # beyond this, an arrival is more and more luck
UNPLANNED = 1.25  # the same, for a script that has no numbers to show that it has a plan


def falloff(used: float, enough: float) -> float:
    """1 up to `enough`, and half as much for each 50% more. No 1% takes away more than 0.014."""
    if used <= enough:
        return 1.0
    return float(0.25 ** (used / enough - 1)) if enough else 0.0


class Shortfall(NamedTuple):
    earned: float  # the share of the part's points, from 0 to 1
    reason: str  # shown only if that is below 1
    cause: str = ""  # the kind of mistake, if no check names one


class Reference(msgspec.Struct, frozen=True):
    """The ideal run of one mission."""

    moves: list[int]  # from the start, to each stop in turn
    time: float  # seconds


def stops_served(record: Record) -> list[tuple[str, int]]:
    """Each stop's kind and the moves up to it. Charging is left out: it differs between runs."""
    so_far = accumulate(leg.moves for leg in record.legs)
    return [
        (stop.kind, moves)
        for leg, moves in zip(record.legs, so_far, strict=True)
        for stop in leg.stops
        if leg.arrived is not None and stop.kind in ("pickup", "drop", "end")
    ]


class Attempt:
    """One run beside the reference that it is measured against."""

    def __init__(self, record: Record, reference: Reference, by_time: bool) -> None:
        self.record, self.reference, self.by_time = record, reference, by_time
        self.run, self.stops = record.summary(), stops_served(record)
        self.last = min(len(self.stops), len(reference.moves)) - 1  # the last stop served
        self.allowance = SURPRISES if record.mission.has_surprises else 1

    def economy(self, slack: float) -> list[float]:
        """For each stop served, the falloff of the moves up to it from `slack` × the reference's.

        A stop takes a later one's share if that is higher, so a detour counts as a part of the
        whole drive, and getting lost later takes nothing from an earlier stop.
        """
        pairs = zip(self.stops, self.reference.moves, strict=False)
        shares = [falloff(moves, slack * enough) for (_, moves), enough in pairs]
        return list(accumulate(reversed(shares), max))[::-1]

    def for_moves(self, stop: int, slack: float) -> Shortfall:
        took, enough = self.stops[stop][1], self.reference.moves[stop]
        reason = f"it took {took} moves to stop {stop + 1}, and {int(slack * enough)} are enough."
        return min(Shortfall(self.economy(slack)[stop], reason, "detour"), self.purpose)

    @cached_property
    def numbered(self) -> int:
        """The highest of checkpoints 1 to 4 that the script's numbers met."""
        return FillHistory(self.record).reached()

    @cached_property
    def purpose(self) -> Shortfall:
        """The most that any driving can earn: little, if nothing shows that it had a plan."""
        used, enough = self.stops[self.last][1], self.reference.moves[self.last]
        if (leg := self.record.legs[-1]).arrived is None:
            # Each tile counts once, since a loop that is stuck between two is no wandering.
            distance = flood_fill(self.record.mission.grid_on(leg.floor), leg.finish)
            used += len(set(leg.path)) - 1
            enough += int(distance[leg.start] - min(distance[tile] for tile in leg.path))
        pairs = pairwise(action.kind for action in self.record.actions)
        undone = sum({one, other} == {"left", "right"} for one, other in pairs)
        earned = falloff(used + 2 * undone, max(UNPLANNED, self.allowance) * enough)
        if earned == 1 or self.numbered == FILLED:
            return Shortfall(1, "")
        reason = f"it wanders, with {self.run['moves']} moves where {enough} are enough"
        return Shortfall(
            earned, reason + f", and {undone} turns undone" * bool(undone) + ".", "detour"
        )


Criterion = Callable[[Attempt], Shortfall]


def checkpoints(attempt: Attempt) -> Shortfall:
    """A fifth for each of checkpoints 1 to 4. Driving well to the first stop earns all the rest."""
    first = next((stop for stop, moves in enumerate(attempt.reference.moves) if moves), 0)
    drove = Shortfall(0, "")
    if first < len(attempt.stops):
        drove = attempt.for_moves(first, WANDERING if attempt.by_time else attempt.allowance)
    if drove.earned == 1:
        return drove
    passed = attempt.numbered
    why = f"Also, {drove.reason}" if drove.reason else ""
    reason = f"{passed} of {DROVE} passed. Not yet true: {TITLES[passed + 1]} {why}".strip()
    return Shortfall((passed + (DROVE - passed) * drove.earned) / DROVE, reason, drove.cause)


def deliveries(attempt: Attempt) -> Shortfall:
    """An equal share for each delivery, in full unless the robot wandered to it."""
    stops = zip(attempt.stops, attempt.economy(WANDERING), strict=False)
    made = [min(share, attempt.purpose.earned) for (kind, _), share in stops if kind == "drop"]
    wanted = attempt.run["deliveries"]
    reason = f"{len(made)} of {wanted} made."
    if sum(made) < len(made):
        reason = f"{reason[:-1]}, but {attempt.for_moves(attempt.last, WANDERING).reason}"
    return Shortfall(sum(made) / wanted if wanted else 1, reason, "detour")


def route(attempt: Attempt) -> Shortfall:
    """For a finished mission, the falloff of its moves or its time from the reference's."""
    if attempt.run["outcome"] != "completed":
        return Shortfall(0, f"the mission was not finished ({attempt.run['outcome']}).")
    if not attempt.by_time:
        return attempt.for_moves(attempt.last, attempt.allowance)
    took, enough = attempt.run["time"], attempt.reference.time
    reason = f"it took {took:g} s, and {enough:g} s is enough."
    timed = Shortfall(falloff(took, enough), reason, "slow-route")
    return min(timed, attempt.for_moves(attempt.last, WANDERING))  # a long wait can hide wandering


CRITERIA: dict[str, Criterion] = {
    "checkpoints": checkpoints,
    "deliveries": deliveries,
    "route": route,
}
