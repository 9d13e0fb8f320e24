"""Runs a student's search on the first leg of each mission, and counts what it expands."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path

import msgspec

from labrider import views
from labrider.exercises.drawings import Drawing
from labrider.exercises.kinds.function import Answer, Done, Loaded
from labrider.exercises.kinds.kind import Figures, Finished, Kind, Measure, Setup, Task
from labrider.exercises.kinds.paths import TAMPERED
from labrider.exercises.kinds.search import explain
from labrider.exercises.kinds.search.floor import Floor
from labrider.exercises.kinds.search.work import Expanded, Next, Question
from labrider.exercises.rules import Failed, Failure, check
from labrider.interfaces import Limits
from labrider.model import Mission, World
from labrider.planning import Cell, Route
from labrider.record.endings import Cause, Ending
from labrider.record.script_file import read_script
from labrider.runner.job import Host

COMPARED = ("bfs", "dijkstra", "astar", "greedy")
NO_FUNCTION = Ending("error", "there is no function to call.", None, Cause.ENDED_EARLY)
BATCH = 25  # searches to a process


class SearchRun(Finished):
    """One call of a search."""

    def __init__(self, task: Task, setup: Setup) -> None:
        super().__init__(task, setup)
        assert task.mission
        self.floor, self._function = Floor.of(task.mission), setup.function
        self.world, self.start, self.goal = self.floor.world, self.floor.start, self.floor.goal
        self.order: list[Cell] = []  # each cell that it expanded, once
        self.batch = [self]  # with the same script's runs on other maps, as more evidence
        self.loaded: Loaded | None = None
        self.answer: Answer | None = None

    @property
    def path(self) -> list[Cell] | None:
        return self.answer.path if self.answer else None

    @property
    def expanded(self) -> int:
        return len(self.order)

    @property
    def cost(self) -> int | None:
        """None where it returned no real route."""
        if self.failure or not self.path:
            return None
        return sum(int(self.world.cost[cell]) for _, cell in pairwise(self.path))

    @property
    def ending(self) -> Ending | None:
        """What kept the function from returning, or from being called."""
        assert self.loaded and self.answer
        return self.answer.ending if self.loaded.found else self.loaded.trouble or NO_FUNCTION

    @property
    def printed(self) -> str:
        return self.answer.printed if self.answer else ""

    def outcome_text(self) -> str:
        did = f"It expanded {self.expanded} cell{'s' * (self.expanded != 1)}, and returned"
        if self.cost is None:
            return f"{did} no route" + ("." if self.failure else ", since there is none.")
        return f"{did} a route that costs {self.cost}. The least is {self.floor.cheapest.cost:g}."

    @cached_property
    def failure(self) -> Failure | None:
        """Why the answer is neither a route nor a rightful None."""
        assert self.loaded
        answer = self.answer or Answer()
        return explain.failure(
            self.script, self._function, self.floor, self.loaded, answer, self.order
        )

    def drawing(self) -> Drawing:
        """Its route beside a cheapest one."""
        return explain.drawing(self.floor, self.path)

    def figures(self) -> Figures:
        return {"mission": self.task.name, "cost": self.cost or 0, "expanded": self.expanded}

    def unfinished(self) -> str | None:
        return self.failure and "it did not return a route, or None where there is none."

    def story(self) -> str:
        return self.failure.message if self.failure else ""

    def route(self) -> Route:
        """As the views draw it."""
        from labrider.views.scene.search import student_route

        route = student_route(self.world, self.order, None if self.failure else self.path)
        return replace(route, algorithm=self.script.name)

    def routes(self) -> dict[str, Route]:
        """Its own search, and then the built-in ones."""
        built_in = {name: self.floor.route(name, trace=True) for name in COMPARED[:3]}
        return {self.script.name: self.route(), **built_in}

    def save(self, path: Path) -> None:
        views.save_searches(self.world, self.routes(), self.start, self.goal, path)


class _Batch:
    """Searches that share a process, until one of them ends it."""

    def __init__(self, setup: Setup, tasks: Iterator[Task], first: Task) -> None:
        self._setup, self._tasks = setup, tasks
        self.runs, self._is_first = [SearchRun(first, setup)], True
        self._asked: set[Cell] = set()
        self._ending: Ending | None = None
        self._decode = msgspec.json.Decoder(Cell | Next | Expanded | Loaded | Answer | Done).decode
        job = setup.job(f"{__package__}.work:work", first, None)
        ending = setup.host(job, self._receive) or self._ending or TAMPERED
        for run in self.runs:
            run.script, run.loaded = job.script, run.loaded or Loaded(False, ending)
            run.answer, run.batch = run.answer or Answer(ending=ending), self.runs

    def _receive(self, line: bytes) -> bytes | bool:
        run = self.runs[-1]
        try:
            message = self._decode(line)
        except (ValueError, msgspec.MsgspecError):
            return True
        if type(message) is tuple and not run.answer:
            found = run.floor.neighbours(message)
            if found is not None and message not in self._asked:
                self._asked.add(message)
                run.order.append(message)
            return msgspec.json.encode(found)
        match message:
            case Next():
                return self._next_question()
            case Expanded(cells) if not self._setup.student_only:
                run.order = list(filter(run.floor.is_free, cells))
                return False
            case Loaded() if not run.loaded:
                run.loaded = message
                return False
            case Answer() if not run.answer:
                run.answer = message
                return False
            case Done(ending):
                self._ending = ending
        return True

    def _next_question(self) -> bytes:
        if not self._is_first:
            ran_away = self.runs[-1].answer and self.runs[-1].answer.ran_away
            if ran_away or len(self.runs) == BATCH or not (task := next(self._tasks, None)):
                return b"null"
            self.runs.append(SearchRun(task, self._setup))
        run, self._is_first, self._asked = self.runs[-1], False, set()
        cells = run.world.width * run.world.height
        world = None if self._setup.student_only else run.world
        return msgspec.json.encode(
            Question(self._setup.function, run.start, run.goal, cells, world)
        )


def _run(setup: Setup, tasks: Iterable[Task]) -> Iterator[SearchRun]:
    waiting = iter(list(tasks))  # made first, since making one may run the solution
    for task in waiting:
        yield from _Batch(setup, waiting, task).runs


def search_once(file: Path, world: World, start: Cell, goal: Cell, host: Host) -> SearchRun:
    """Run a file's search on any map."""
    mission = Mission.in_world(world, start, [goal])
    setup = Setup(read_script(file), host, file.parent, SEARCH.function, {}, student_only=False)
    return next(_run(setup, [Task(world.name, mission, Limits.for_mission(mission))]))


@check(after=None)
def reaches_the_goal(run: SearchRun) -> None:
    """The search spreads from the start until it comes to the goal."""
    # An error after the goal is reached is the next check's business.
    failure = run.failure and explain.short_of_the_goal(run.floor, run.order)
    if run.failure and run.ending and (failure or run.failure.cause == "queued-again"):
        raise Failed(run.failure)
    if failure:
        raise Failed(failure)
    if run.failure and not any(each.order for each in run.batch):  # on a map with nowhere to go
        raise Failed(run.failure if run.ending else run.failure._replace(cause="not-written-yet"))


@check(after=reaches_the_goal)
def returns_a_route(run: SearchRun) -> None:
    """It returns a route from start to goal, or None where there is none."""
    if run.failure:
        raise Failed(run.failure)


def _check_mission(mission: Mission) -> None:
    Floor.of(mission)


def _built_in(algorithm: str, mission: Mission) -> Figures:
    floor = Floor.of(mission)
    route = floor.route(algorithm)
    expanded = floor.most_for_astar() if algorithm == "astar" else route.explored
    return {"cost": route.cost if route.path else 0, "expanded": expanded}


SEARCH = Kind(
    "search",
    _run,
    rules=[reaches_the_goal, returns_a_route],
    basic=returns_a_route.name,
    measures={
        "cost": Measure("The route costs more than it needs to", "its route costs {}"),
        "expanded": Measure("The search expands more cells than it needs", "it expanded {} cells"),
    },
    references={"best": partial(_built_in, "astar")}
    | {algorithm: partial(_built_in, algorithm) for algorithm in COMPARED},
    plan=_check_mission,
    formats=(*views.STILL_FORMATS, ".gif", ".html"),
)
