"""The script's side of a search. The map stays outside, and `neighbours` asks about each cell."""

import msgspec

from labrider.exercises.kinds.function import Done, StudentFunction, as_cell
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


class Next(msgspec.Struct, tag=True):
    """Asks for a `Question`, and is answered with null when there are no more."""


def work(job: Job, guard: Guard, link: Link) -> None:
    read_question = msgspec.json.Decoder(Question | None).decode
    read_neighbours = msgspec.json.Decoder(list[tuple[Cell, int]] | None).decode
    known: dict[Cell, list[tuple[Cell, int]] | None] = {}
    calls = 0

    def neighbours(cell: object) -> list[tuple[Cell, int]]:
        nonlocal calls
        try:
            cell = as_cell(cell)
        except (TypeError, ValueError):
            raise TypeError(f"neighbours takes a cell such as (3, 4), not {cell!r:.60}") from None
        if cell not in known:
            guard.actions += 1  # a new cell is progress, so the limits on time begin again
            known[cell] = read_neighbours(link.ask(b"[%d,%d]" % cell))
        if (calls := calls + 1) > REPEATS * len(known) + SPARE_CALLS:
            guard.stop_loop(ASKED_AGAIN.format(calls=calls, cells=len(known)), Cause.NO_CALL)
        if (found := known[cell]) is None:
            raise ValueError(f"neighbours was given {cell}, which is a wall or off the map")
        return found.copy()

    guard.report = lambda: link.send(msgspec.json.encode(Done(guard.ending)))
    with guard.running() as module:
        function = None
        while question := read_question(link.ask(msgspec.json.encode(Next()))):
            function = function or StudentFunction(guard, module, question.function, PRINTING_KEPT)
            known, calls = {}, 0
            link.send(msgspec.json.encode(loaded := function.load()))
            if loaded.found:
                arguments = question.start, question.goal, neighbours
                answer = function.call(arguments, question.cells)
                answer = msgspec.structs.replace(answer, repeats=calls > 3 * len(known))
                link.send(msgspec.json.encode(answer))
    guard.report()
