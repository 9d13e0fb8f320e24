"""Why a leg's numbers do not lead to its finish, from the order in which they were written."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labrider.interfaces.sensors import value_beside
from labrider.model import STEPS, Tile
from labrider.planning import flood_fill
from labrider.record.endings import Cause, Hint
from labrider.record.events import Action, Fill, Ride, Write
from labrider.record.legs import Leg
from labrider.record.record import Record
from labrider.runner.experiments.findings import CORNERS, NEIGHBOURS

FINISH = "map.value[map.finishX, map.finishY]"


class Numbers:
    """One leg at its first wrong move, or else at its end."""

    def __init__(self, record: Record, leg: Leg) -> None:
        self.record, self.leg, mission = record, leg, record.mission
        self.walls = mission.walls_on(leg.floor)
        earlier = map(record.events.__getitem__, reversed(range(leg.first_event)))
        self.heading = next((e.heading for e in earlier if type(e) is Action), mission.heading)
        self.tile, self.moment = leg.start, leg.end_event
        self.actions: list[Action] = []  # on that tile, which it entered with that heading
        if mission.has_surprises:  # which only the script's own -1s can show
            self.walls = (self.walls & mission.known) | (record.values_at(leg.end_event) == -1)
            self.walls[leg.finish] = False
        self.right = flood_fill(self.walls, leg.finish)
        for moment in range(leg.first_event, leg.end_event):
            if type(action := record.events[moment]) is Action:
                self.actions.append(action)
                there = action.x, action.y
                strays = self.right[there] > self.right[self.tile] and not mission.has_surprises
                if action.result == "crash" or strays:
                    self.moment = moment
                    break
                if there != self.tile:
                    self.tile, self.heading, self.actions = there, action.heading, []

    def went_wrong(self) -> bool:
        return self.leg.arrived is None or self.moment < self.leg.end_event

    @cached_property
    def values(self) -> NDArray[np.float64]:
        return self.record.values_at(self.moment)

    @cached_property
    def _fill_began(self) -> int:
        """Where walls come and go, only the leg's last fill can be judged."""
        events, span = self.record.events, range(self.leg.first_event, self.moment)
        notes = (n for n in reversed(span) if isinstance(events[n], Write | Fill))
        last_note = next(notes, span.stop)
        breaks = Action | Ride if self.record.mission.has_surprises else Ride
        earlier = reversed(range(span.start, last_note))
        return next((n + 1 for n in earlier if isinstance(events[n], breaks)), span.start)

    @cached_property
    def before(self) -> NDArray[np.float64]:
        return self.record.values_at(self._fill_began)

    @cached_property
    def notes(self) -> list[Write | Fill]:
        events = self.record.events[self._fill_began : self.moment]
        return [event for event in events if isinstance(event, Write | Fill)]

    @property
    def is_unfinished(self) -> bool:
        return self.record.ending.cause == Cause.ENDED_EARLY and not self.record.actions

    @property
    def is_stale(self) -> bool:
        """Whether something came in the way, and the script went on by the same numbers."""
        bumps = [action for action in self.actions if action.result != "done"]
        if not (self.record.mission.has_surprises and bumps and self.values[self.tile] > 0):
            return False
        meets_surprise = bumps[0].result == "safety_stop" or not self.record.mission.known
        last_fill = self.notes[-1].time if self.notes else self.leg.began
        return meets_surprise and self.lead_to_finish and last_fill < bumps[0].time

    @cached_property
    def lead_to_finish(self) -> bool:
        """Whether stepping down by 1 takes the robot there, and only by a shortest way."""
        ring, values, right = {self.tile}, self.values, self.right
        while ring and self.leg.finish not in ring:
            lower = ((a, b) for a in ring for b in self.beside(a) if values[b] == values[a] - 1)
            steps = [(a, b) for a, b in lower if values[b] > 0 or b == self.leg.finish]
            if any(right[b] != right[a] - 1 for a, b in steps) or {a for a, _ in steps} != ring:
                return False
            ring = {b for _, b in steps}
        return bool(ring)

    def beside(self, tile: Tile) -> Iterator[Tile]:
        width, height = self.walls.shape
        for dx, dy in STEPS:
            if 0 <= tile[0] + dx < width and 0 <= tile[1] + dy < height:
                yield tile[0] + dx, tile[1] + dy


def fill_hints(numbers: Numbers) -> Iterator[Hint]:
    """The first is the one to give. They follow the steps of a fill."""
    if not numbers.notes:
        if numbers.before.any():
            yield Hint(
                "left-over-values",
                "The tiles still hold the numbers of an earlier leg. For each new finish, set "
                "every free tile back to 0 and fill again.",
            )
        if numbers.record.sensor_reads:
            yield Hint(
                "never-filled",
                "The script reads the sensors before any tile has a number. Call the fill before "
                "the driving, on every leg.",
            )
        return
    writes = [note for note in numbers.notes if type(note) is Write]
    if _counts_down(writes):
        return  # another method, which may be right in its own way
    yield from _wall_hints(numbers, writes)
    counts = [write for write in writes if write.number > 0]
    if is_copy := len(writes) < len(numbers.notes) or _is_row_by_row(counts):
        note, values = numbers.notes[-1], numbers.values
        tiles = np.argwhere(values > 0).tolist()
        counts = [Write(0, x, y, values[x, y], note.line, note.file) for x, y in tiles]
        counts.sort(key=lambda write: write.number)
    yield from _write_hints(numbers, counts, is_copy)
    if numbers.values[numbers.leg.finish] == 1 and numbers.values.max() < numbers.values.size:
        yield from _gap_hints(numbers)


def _counts_down(writes: list[Write]) -> bool:
    """Whether the tiles begin at one large number, which the fill then lowers."""
    numbers = [write.number for write in writes if write.number > 1]
    return len(numbers) > 10 and min(numbers[:10]) == max(numbers) > min(numbers)


def _is_row_by_row(writes: list[Write]) -> bool:
    """Whether they were copied from an array of the script's own, so their order says nothing."""
    tiles = list(dict.fromkeys((write.x, write.y) for write in writes))
    in_rows = tiles == sorted(tiles) or tiles == sorted(tiles, key=lambda tile: tile[::-1])
    return len(tiles) > 1 and in_rows and len({(w.file, w.line) for w in writes}) == 1


def _wall_hints(numbers: Numbers, writes: list[Write]) -> Iterator[Hint]:
    walls, values, before = numbers.walls, numbers.values, numbers.before
    marked, reset, first = (before == -1) | (values == -1), np.zeros_like(walls), values.copy()
    for write in reversed(writes):
        marked[write.x, write.y] |= write.number == -1
        reset[write.x, write.y] |= write.number == 0
        first[write.x, write.y] = write.number
    side = min(walls.shape)
    if not np.array_equal(marked, walls):
        if np.array_equal(marked, ~walls):
            yield Hint("walls-inverted", "map.blocked(x, y) is true for a wall: -1 goes there.")
        if np.array_equal(marked[:side, :side], walls[:side, :side].T):
            yield Hint("swapped-axes", "x comes first, in map.value[x, y] and map.blocked(x, y).")
        if np.array_equal(marked, walls[:, ::-1]):
            yield Hint("y-flipped", "The walls are upside down. Use the same y in both places.")
    if np.mean(values[~walls] == -1) > 0.9:
        yield Hint("all-walls", "Free tiles got -1. Write it only under if map.blocked(x, y).")
    usual_free, usual_wall = _usual(first[~walls]), _usual(first[walls])
    if usual_wall and usual_wall != -1 and usual_wall != usual_free:
        yield Hint("wall-value", f"Walls got {usual_wall:g}. A wall holds -1, which no fill uses.")
    if usual_free and usual_free not in (-1, 2) and np.mean(values[~walls] == usual_free) > 0.9:
        text = f"Free tiles got {usual_free:g}. A free tile holds 0 until the fill comes to it."
        yield Hint("free-value", text)
    left_over = not usual_free and np.any((before > 0) & ~reset & (values == before))
    if left_over and not (reset.any() and np.any(walls & ~marked)):
        yield Hint(
            "left-over-values",
            "Tiles still hold numbers from an earlier fill. Set every free tile back to 0 before "
            "each one.",
        )
    matters = np.any(values[walls & ~marked] > 0) or numbers.is_unfinished or left_over
    if matters and marked.any() and (missed := np.argwhere(walls & ~marked)).size:
        yield Hint(
            "walls-missed",
            f"Some walls, such as {tuple(missed[0].tolist())}, never get their -1. x goes through "
            "all of range(map.width), and for each x, y goes through all of range(map.height).",
        )
    if not marked.any() and np.count_nonzero(values[walls] > 0) > 1:
        text = "No wall holds -1, so the fill goes through them. Give every wall -1 first."
        yield Hint("walls-unmarked", text)


def _usual(values: NDArray[np.float64]) -> float | None:
    """What nearly all of them are."""
    middle = float(np.sort(values)[values.size // 2]) if values.size else 0
    return middle if values.size and np.mean(values == middle) > 0.8 else None


def _write_hints(numbers: Numbers, writes: list[Write], is_copy: bool) -> Iterator[Hint]:
    """From the first wrong one of the writes above 0."""
    leg, right, values = numbers.leg, numbers.right, numbers.values
    first, number = ((writes[0].x, writes[0].y), writes[0].number) if writes else (None, 0)
    if first is None and numbers.is_unfinished and not _gave_finish_0(numbers):
        return
    ones = sum(write.number == 1 for write in writes[:2])
    counts_from_0 = (
        ones and first in [*numbers.beside(leg.finish)] and (ones > 1 or _gave_finish_0(numbers))
    )
    if first is None or counts_from_0:
        if first or values.min() == -1:
            yield Hint(
                "finish-not-numbered",
                "The finish holds 0, and 0 means that a tile has no number yet. Once the walls "
                f"are marked, set {FINISH} = 1, and count on from there.",
            )
        return
    if first == leg.start:
        text = f"The numbers begin at the start, so they lead there. The 1 goes on {FINISH}."
        yield Hint("numbered-from-start", text)
    if first != leg.finish:
        if first == leg.finish[::-1]:
            yield Hint("swapped-axes", f"x and y are swapped where the 1 is put. Write {FINISH}.")
        text = f"The count begins on {first}, but the finish is {leg.finish}. Use {FINISH}."
        yield Hint("one-elsewhere", text)
    if number != 1:
        yield Hint("finish-value", f"The finish gets {number:g}. The count begins {FINISH} = 1.")
    if not values[first]:
        yield Hint("erased", "A later line wipes the numbers out. Mark the walls before the fill.")

    if ones > 1 and (writes[1].x, writes[1].y) not in (first, *numbers.beside(first)):
        text = "Tiles all over the map get a 1. The first sweep must look for the 1, not for 0."
        yield Hint("sweeps-for-0", text)

    written, highest, is_in_order = np.zeros(right.shape), 0.0, not is_copy
    for write in writes:
        tile, number = (write.x, write.y), write.number
        if tile == first and number == 1 and highest > 1:
            break  # the next fill
        where = f"{numbers.record.script.place(write.line, write.file)} puts {number:g} on {tile}"
        if numbers.walls[tile] and any(written[t] for t in numbers.beside(tile)):
            text = (
                f"{where}, which is a wall. Number only a tile that holds 0: the one just tested."
            )
            yield Hint("wall-overwritten", text)
        if 0 < written[tile] < number and values[tile] != right[tile]:
            text = f"{where}, which held {written[tile]:g}. Number only a tile that holds 0."
            yield Hint("number-overwritten", text)
        is_in_order, highest = is_in_order and number >= highest, max(highest, number)
        follows = any(written[near] == number - 1 > 0 for near in numbers.beside(tile))
        if tile != first and not follows:
            is_apart = not any(written[near] for near in numbers.beside(tile))
            if (is_apart or number < right[tile]) and _from_corner(written, tile, number):
                text = f"{where}, across a corner. A tile's neighbours are {_all_four()}."
                yield Hint("diagonal", text)
            if is_apart and not is_copy:
                text = f"{where}, which is beside no numbered tile. Use {_all_four()}."
                yield Hint("wrong-neighbour", text)
            yield Hint(
                "wrong-count",
                f"{where}, where {right[tile]} belongs. A tile gets exactly 1 more than the "
                "neighbour that reached it.",
            )
        written[tile] = number
    if not is_in_order and np.any(values > np.maximum(right, 0)) and not _unused_sides(numbers):
        yield Hint(
            "not-ring-by-ring",
            "The fill runs far ahead, and so reaches tiles the long way round. Number all "
            "neighbours of the 1, then of every 2, and so on. With a queue, take from the front.",
        )


def _gave_finish_0(numbers: Numbers) -> bool:
    """Whether a line that writes no other 0 gave the finish one."""
    zeros = [note for note in numbers.notes if type(note) is Write and note.number == 0]
    tiles = Counter(
        (write.file, write.line) for write in zeros if (write.x, write.y) != numbers.leg.finish
    )
    return any((write.file, write.line) not in tiles for write in zeros)


def _from_corner(written: NDArray[np.float64], tile: Tile, number: float) -> bool:
    return number > 1 and any(value_beside(written, tile, to) == number - 1 for to in CORNERS)


def _all_four() -> str:
    return f"{', '.join(NEIGHBOURS[:3])} and {NEIGHBOURS[3]}"


def _steps(numbers: Numbers) -> Iterator[tuple[int, NDArray[np.bool_], NDArray[np.bool_]]]:
    """For each side: the tiles that got their number from there alone, and those that should."""
    values = np.pad(numbers.values, 1, constant_values=-1)
    sources = [np.roll(values, step, (0, 1))[1:-1, 1:-1] for step in STEPS]
    values = numbers.values
    follows = [(source > 0) & (values == source + 1) for source in sources]
    last_whole_ring = values.max() if _could_go_on(numbers) else max(values.max() - 2, 1)
    for side, source in enumerate(sources):
        had_turn = (source > 0) & (source <= last_whole_ring)
        skipped = had_turn & ~numbers.walls & ((values == 0) | (values > source + 1))
        yield side, follows[side] & (sum(follows) == 1), skipped


def _could_go_on(numbers: Numbers) -> bool:
    """Whether the fill is known not to have stopped just because of how far it had counted."""
    highest = numbers.values.max()
    still_filling = numbers.record.ending.cause == Cause.NO_MOVE and not numbers.actions
    return bool(numbers.before.max() > highest or (still_filling and highest > 2))


def _unused_sides(numbers: Numbers) -> list[int]:
    return [side for side, reached, skipped in _steps(numbers) if skipped.any() > reached.any()]


def _gap_hints(numbers: Numbers) -> Iterator[Hint]:
    """No number was wrongly written, so some were left out."""
    values, right = numbers.values, numbers.right
    highest, steps = int(values.max()), list(_steps(numbers))
    skipped = np.any([tiles for *_, tiles in steps], axis=0)
    if highest == 1 and not _could_go_on(numbers):
        return  # too many mistakes look like this
    if unused := _unused_sides(numbers):
        names = " or ".join(NEIGHBOURS[side] for side in unused)
        yield Hint(
            "missed-neighbour",
            f"The fill never goes from (x, y) to {names}. It needs all four neighbours, each with "
            "an if of its own.",
        )
    if skipped.any():
        x, y = np.argwhere(skipped)[right[skipped].argmin()].tolist()
        missed = f"({x}, {y}) is beside a {right[x, y] - 1}, but does not get {right[x, y]}."
        reached = np.argwhere(np.any([tiles for _, tiles, _ in steps], axis=0))
        gaps = np.argwhere(skipped)
        if highest > 3 and ((gaps.min(0) > reached.max(0)) | (gaps.max(0) < reached.min(0))).any():
            text = "A sweep must cover all of range(map.width) for x and range(map.height) for y."
            yield Hint("sweep-misses", f"{missed} {text}")
        text = "Give each of the four neighbours an if of its own: elif stops at the first."
        yield Hint("missed-neighbour", f"{missed} {text}")
    if values[numbers.tile] == 0 and not (numbers.is_unfinished and highest <= 3):
        if highest == 2:
            yield Hint(
                "fill-never-raised",
                "The 2s never pass the count on. Inside the fill's loop, add 1 to the number once "
                "after each whole sweep, or add each newly numbered tile to the queue. And see "
                "that the loop goes on.",
            )
        yield Hint(
            "fill-stops-short",
            f"The fill stops at {highest}, before it reaches the robot. Keep it going while "
            "map.value[map.startX, map.startY] is 0.",
        )
