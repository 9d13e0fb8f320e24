"""The parts of a mission's mark. Each is a function that says how far one run falls short."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from itertools import accumulate, pairwise
from typing import NamedTuple

from labrider.errors import InputError
from labrider.exercises import fail, mark
from labrider.exercises.kinds import kind
from labrider.exercises.kinds.driving import MissionRun, built_in_run
from labrider.exercises.rules import Rule
from labrider.model import Mission
from labrider.planning import flood_fill
from labrider.record.events import Action, Belief
from labrider.record.record import Record

from .fill import FILLED, FillHistory
from .progress import DROVE, TITLES

# Each is a multiple of the reference's moves.
SURPRISES = 1.5  # where doors, closures or people may turn an equally good route into a longer one
WANDERING = 2  # beyond this, an arrival is more and more luck
UNPLANNED = 1.25  # the same, for a script that has no numbers to show that it has a plan


def falloff(used: float, enough: float) -> float:
    """1 up to `enough`, and half as much for each 50% more. No 1% takes away more than 0.014."""
    return kind.falloff(used, enough, half=enough / 2)


class Shortfall(NamedTuple):
    earned: float  # the share of the part's points, from 0 to 1
    reason: str  # shown only if that is below 1
    cause: str = ""  # the kind of mistake, if no check names one


def reference(mission: Mission, options: kind.Options) -> kind.Figures:
    """From the ideal run: `flood` where moves are marked, and `fastest` where time is."""
    ideal = built_in_run("fastest" if options["mark_by"] == "time" else "flood", mission)
    if ideal.ending.outcome != "completed":
        problem = f'nobody could finish the mission "{mission.name}"'
        if built_in_run("fastest", mission).ending.outcome == "completed":
            raise InputError(
                f"{problem} in the fewest moves ({ideal.ending.outcome.replace('_', ' ')}). "
                'Change the mission, or mark it with "mark_by: time" in a rubric.'
            )
        raise InputError(f"{problem}: {ideal.ending.message}")
    run, stops = ideal.summary(), stops_served(ideal)
    return {
        # No script knows what will be in its way, so there the least possible is out of reach.
        "time": run["time"] if mission.has_surprises else run["best_time"] or run["time"],
        "moves_to_stops": [moves for _, moves in stops],
        "moves_to_drops": [moves for stop, moves in stops if stop == "drop"],
    }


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

    def __init__(self, run: MissionRun) -> None:
        self.record = record = run.record
        self.run, self.by_time = run.figures(), run.options["mark_by"] == "time"
        self.stops, self.ideal_moves = stops_served(record), run.reference["moves_to_stops"]
        self.ideal_time = run.reference["time"]
        self.last = min(len(self.stops), len(self.ideal_moves)) - 1  # the last stop served
        self.allowance = SURPRISES if record.mission.has_surprises else 1

    def economy(self, slack: float) -> list[float]:
        """For each stop served, the falloff of the moves up to it from `slack` × the reference's.

        A stop takes a later one's share if that is higher, so a detour counts as a part of the
        whole drive, and getting lost later takes nothing from an earlier stop.
        """
        pairs = zip(self.stops, self.ideal_moves, strict=False)
        shares = [falloff(moves, slack * enough) for (_, moves), enough in pairs]
        return list(accumulate(reversed(shares), max))[::-1]

    def for_moves(self, stop: int, slack: float) -> Shortfall:
        took, enough = self.stops[stop][1], self.ideal_moves[stop]
        reason = f"it took {took} moves to stop {stop + 1}, and {int(slack * enough)} are enough."
        return min(Shortfall(self.economy(slack)[stop], reason, "detour"), self.purpose)

    @cached_property
    def numbered(self) -> int:
        """The highest of checkpoints 1 to 4 that the script's numbers met."""
        return FillHistory(self.record).reached()

    @cached_property
    def purpose(self) -> Shortfall:
        """The most that any driving can earn: little, if nothing shows that it had a plan."""
        used, enough = self.stops[self.last][1], self.ideal_moves[self.last]
        slack = max(UNPLANNED, self.allowance)
        if (leg := self.record.legs[-1]).arrived is None:
            # A tile counts twice at most, since a loop that is stuck between two is no wandering.
            distance = flood_fill(self.record.mission.grid_on(leg.floor), leg.finish)
            used += sum(min(visits, 2) for visits in Counter(leg.path[1:]).values())
            enough += max(0, int(distance[leg.start] - distance[leg.path[-1]]))
            slack = 1  # part of a mission is more easily done by luck
        # News of a door or a person between two turns is a good reason to turn back.
        steps = (event for event in self.record.events if isinstance(event, Action | Belief))
        pairs = pairwise(step.kind if isinstance(step, Action) else "news" for step in steps)
        undone = sum({one, other} == {"left", "right"} for one, other in pairs)
        # Turning back after each move wastes no moves, and one undone turn may be a slip.
        aimless = min(undone, max(0, used - enough))
        earned = falloff(used + 10 * aimless**2, slack * enough)
        if earned == 1 or self.numbered == FILLED:
            return Shortfall(1, "")
        reason = f"it wanders, with {self.run['moves']} moves where {enough} are enough"
        return Shortfall(
            earned, reason + f", and {undone} turns undone" * bool(undone) + ".", "detour"
        )


_attempt = lru_cache(maxsize=1)(Attempt)  # a run's parts are marked one after another


def criterion(is_driving: bool) -> Callable[[Callable[[Attempt], Shortfall]], Rule]:
    def as_mark(shortfall_of: Callable[[Attempt], Shortfall]) -> Rule:
        @wraps(shortfall_of)
        def function(run: MissionRun) -> None:
            if is_driving and run.options["sensor_free"] and run.record.sensor_reads:
                reason = "it reads the sensors, and the driving has to be sensor-free."
                fail(reason, "reads-sensors")
            earned, reason, cause = shortfall_of(_attempt(run))
            if earned < 1:
                fail(reason, cause, earned=earned)

        return mark(despite_wandering=True)(function)  # each has its own rule for that

    return as_mark


@criterion(is_driving=False)
def checkpoints(attempt: Attempt) -> Shortfall:
    """A fifth for each of checkpoints 1 to 4. Driving well to the first stop earns all the rest."""
    first = next((stop for stop, moves in enumerate(attempt.ideal_moves) if moves), 0)
    drove = Shortfall(0, "")
    if first < len(attempt.stops):
        drove = attempt.for_moves(first, WANDERING if attempt.by_time else attempt.allowance)
    if drove.earned == 1:
        return drove
    passed = attempt.numbered
    why = f"Also, {drove.reason}" if drove.reason else ""
    reason = f"{passed} of {DROVE} passed. Not yet true: {TITLES[passed + 1]} {why}".strip()
    return Shortfall((passed + (DROVE - passed) * drove.earned) / DROVE, reason, drove.cause)


@criterion(is_driving=True)
def deliveries(attempt: Attempt) -> Shortfall:
    """An equal share for each delivery, in full unless the robot wandered to it."""
    stops = zip(attempt.stops, attempt.economy(WANDERING), strict=False)
    made = [min(share, attempt.purpose.earned) for (kind, _), share in stops if kind == "drop"]
    wanted = attempt.run["deliveries"]
    reason = f"{len(made)} of {wanted} made."
    if sum(made) < len(made):
        reason = f"{reason[:-1]}, but {attempt.for_moves(attempt.last, WANDERING).reason}"
    return Shortfall(sum(made) / wanted if wanted else 1, reason, "detour")


@criterion(is_driving=True)
def route(attempt: Attempt) -> Shortfall:
    """For a finished mission, the falloff of its moves or its time from the reference's."""
    if attempt.run["outcome"] != "completed":
        return Shortfall(0, f"the mission was not finished ({attempt.run['outcome']}).")
    if not attempt.by_time:
        return attempt.for_moves(attempt.last, attempt.allowance)
    took, enough = attempt.run["time"], attempt.ideal_time
    reason = f"it took {took:g} s, and {enough:g} s is enough."
    timed = Shortfall(falloff(took, enough), reason, "slow-route")
    return min(timed, attempt.for_moves(attempt.last, WANDERING))  # a long wait can hide wandering
