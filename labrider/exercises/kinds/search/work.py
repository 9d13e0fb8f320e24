"""The script's side of a search. The map stays outside, and `neighbours` asks about each cell."""

import msgspec

from labrider.exercises.kinds.function import Done, StudentFunction, as_cell
from labrider.exercises.kinds.search.floor import Floor
from labrider.model import World
from labrider.planning import Cell
from labrider.record.endings import Cause
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link

REPEATS, SPARE_CALLS = 50, 1000  # calls to `neighbours`: for each different cell, and besides
PRINTING_KEPT = 20_000  # characters
ASKED_AGAIN = "neighbours was called {calls:,} times, for only {cells:,} different cells."


class Question(msgspec.Struct):
    function: str
    start: Cell
    goal: Cell
    cells: int  # in the whole map
    world: World | None  # given where nothing is marked, since asking is slow on a large map


class Next(msgspec.Struct, tag=True):
    """Asks for a `Question`, and is answered with null when there are no more."""


class Expanded(msgspec.Struct, tag=True):
    """From a search that was given the world."""

    cells: list[Cell]


READ_QUESTION = msgspec.json.Decoder(Question | None).decode
READ_NEIGHBOURS = msgspec.json.Decoder(list[tuple[Cell, int]] | None).decode


def work(job: Job, guard: Guard, link: Link) -> None:
    def send(message: object) -> None:
        link.send(msgspec.json.encode(message))

    guard.report = lambda: send(Done(guard.ending))
    with guard.running() as module:
        function = None
        while question := READ_QUESTION(link.ask(msgspec.json.encode(Next()))):
            function = function or StudentFunction(guard, module, question.function, PRINTING_KEPT)
            send(loaded := function.load())
            if loaded.found:
                given = _Neighbours(question, guard, link)
                arguments = question.start, question.goal, given.neighbours
                answer = function.call(arguments, question.cells)
                if question.world:
                    send(Expanded(list(given.known)))
                send(msgspec.structs.replace(answer, repeats=given.calls > 3 * len(given.known)))
    guard.report()


class _Neighbours:
    def __init__(self, question: Question, guard: Guard, link: Link) -> None:
        self._guard, self._link, self.calls = guard, link, 0
        self._floor = question.world and Floor(question.world, question.start, question.goal)
        self.known: dict[Cell, list[tuple[Cell, int]]] = {}

    def neighbours(self, cell: object) -> list[tuple[Cell, int]]:
        try:
            cell = as_cell(cell)
        except (TypeError, ValueError):
            raise TypeError(f"neighbours takes a cell such as (3, 4), not {cell!r:.60}") from None
        if cell not in self.known and (found := self._look_up(cell)) is not None:
            self._guard.actions += 1  # a new cell is progress, so the limits on time begin again
            self.known[cell] = found
        self.calls += 1
        if self.calls > REPEATS * len(self.known) + SPARE_CALLS:
            problem = ASKED_AGAIN.format(calls=self.calls, cells=len(self.known))
            self._guard.stop_loop(problem, Cause.NO_CALL)
        if cell not in self.known:
            raise ValueError(f"neighbours was given {cell}, which is a wall or off the map")
        return self.known[cell].copy()

    def _look_up(self, cell: Cell) -> list[tuple[Cell, int]] | None:
        if self._floor:
            return self._floor.neighbours(cell)
        found: list[tuple[Cell, int]] | None = READ_NEIGHBOURS(self._link.ask(b"[%d,%d]" % cell))
        return found
