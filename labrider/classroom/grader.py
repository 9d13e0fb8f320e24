"""Marks submissions, several at a time, each in a sandbox."""

import errno
import queue
import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from labrider.classroom.assignment import Assignment
from labrider.classroom.marks import NOT_GRADED, MarkBook, StudentMark
from labrider.classroom.scripts import NotGradable
from labrider.classroom.submissions import Submission, Work
from labrider.errors import LabRiderError
from labrider.exercises.results import Result
from labrider.exercises.scoring import score
from labrider.exercises.tasks import run_tasks
from labrider.formats.bundled import shipped
from labrider.record.record import Record
from labrider.runner.sandbox.host import Cancelled, Sandbox

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
WITH_SOLUTIONS = shipped("courses"), Path(__file__).parents[1] / "starters"

Replayer = Callable[[Record], str]


def mark_submission(
    submission: Submission, assignment: Assignment, sandbox: Sandbox, replay: Replayer | None = None
) -> StudentMark:
    try:
        work = submission.open(assignment.script_rule)
    except NotGradable as problem:
        return StudentMark(submission.student, problem.status, str(problem))
    mark = StudentMark(submission.student, script=work.script.name)
    mark.side_effects = assignment.exercise.side_effects
    first_with_cause: dict[str, Record | None] = {}
    for result, record in results_of(work, assignment, sandbox):
        mark.results.append(result)
        if replay and result.losses:
            first_with_cause.setdefault(result.cause, record)
    if replay and (failure := mark.main_failure) and (record := first_with_cause[failure.cause]):
        mark.replay = replay(record)
    if fault := next((result.broken for result in mark.results if result.broken), None):
        mark.status, mark.note = NOT_GRADED, fault
    return mark


def results_of(
    work: Work, assignment: Assignment, sandbox: Sandbox
) -> Iterator[tuple[Result, Record | None]]:
    """The result for each of the assignment's columns, as soon as it is known, and its run."""
    exercise, tasks, folder = assignment.exercise, assignment.tasks, sandbox.provide(work.modules)
    for run in run_tasks(exercise, tasks, work.script, sandbox.run, folder):
        yield from ((result, run.record) for result in score(exercise, run, len(tasks)))


class Grader:
    """Owns the sandboxes. Made first, so that their servers start while the inputs are read."""

    def __init__(self, scratch: Path, sandboxes: Sequence[Sandbox]) -> None:
        self.scratch, self.sandboxes = scratch, sandboxes

    def mark_all(
        self,
        submissions: Sequence[Submission],
        book: MarkBook,
        replay: Replayer | None = None,
        on_marked: Callable[[], None] = lambda: None,
    ) -> None:
        """However this ends, the book holds whole marks only: none for a run that was cut short."""
        waiting: queue.SimpleQueue[Submission | None] = queue.SimpleQueue()
        for submission in (*submissions, *[None] * len(self.sandboxes)):
            waiting.put(submission)

        def work_in(sandbox: Sandbox) -> None:
            while submission := waiting.get():
                try:
                    mark = mark_submission(submission, book.assignment, sandbox, replay)
                except (Cancelled, LabRiderError):
                    raise
                except Exception as error:  # no one submission may stop the rest
                    if isinstance(error, OSError) and error.errno in DISK_FULL:
                        problem = f'the disk that holds "{self.scratch.parent}" is full.'
                        raise LabRiderError(f"{problem} Make room, or set TMPDIR.") from None
                    note = f"LabRider failed on this one, so mark it by hand: {error!r:.200}"
                    mark = StudentMark(submission.student, NOT_GRADED, note)
                book.add(mark)
                on_marked()

        with ThreadPoolExecutor(len(self.sandboxes)) as pool:
            try:
                workers = {pool.submit(work_in, sandbox) for sandbox in self.sandboxes}
                while workers:  # with no timeout, Windows would not notice Ctrl-C
                    done, workers = wait(workers, timeout=0.2)
                    for worker in done:
                        worker.result()
            except BaseException:
                for sandbox in self.sandboxes:
                    sandbox.cancel()
                raise


@contextmanager
def open_grader(
    jobs: int, private: Collection[Path] = (), user: int | None = None
) -> Iterator[Grader]:
    """`private` and `user` are the `Sandbox`'s."""
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="labrider-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(folder))
        if user is not None:
            scratch.chmod(0o711)
        private = [*private, *WITH_SOLUTIONS]
        homes = (scratch / str(number) for number in range(jobs))
        sandboxes = [stack.enter_context(closing(Sandbox(home, private, user))) for home in homes]
        yield Grader(scratch, sandboxes)
