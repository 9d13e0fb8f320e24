"""`labrider.student` under IPython: each cell is a run of its own, with a verdict and a replay."""

import linecache
import re
import sys
import traceback
from typing import Any

from labrider import views
from labrider.errors import LabRiderError
from labrider.exercises.advice import progress
from labrider.interfaces import RunOver
from labrider.model import Mission
from labrider.record.events import Action, Note
from labrider.record.script import Script
from labrider.runner.guard import Guard
from labrider.runner.job import Job
from labrider.standalone import Standalone
from labrider.views.run_text import print_run

NAME = "this cell"
CELL_FILENAME = re.compile(r"<ipython-input-|.*ipykernel_\d+[\\/]")


class NotebookRun(Standalone):
    def __init__(self, mission: Mission, shell: Any) -> None:
        self._shell = shell
        filenames = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
        cells = [*filter(CELL_FILENAME.match, filenames)]
        super().__init__(mission, Script(NAME, _source_of(cells[-1]) if cells else ""))
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        shell.set_custom_exc((RunOver,), lambda *_, **__: [])  # the verdict says it better

    def new_guard(self) -> Guard:
        return _CellGuard(self.job, self._shell.history_manager.input_hist_parsed)

    def _before_cell(self, cell: Any) -> None:
        self.script = Script(NAME, self._shell.transform_cell(cell.raw_cell))
        self.begin(self.simulation.mission)

    def _after_cell(self, result: Any) -> None:
        error = result and result.error_in_exec
        drove = any(isinstance(event, Action | Note) for event in self.simulation.events)
        names_them = re.search(r"\b(robot|map)\.", self.script.source)
        if isinstance(error, LabRiderError) or not (
            drove or self.guard.ending or (error and names_them)
        ):
            return
        if error:
            self.failed(error)
        record = self.finish()
        print_run(record, progress(record))
        self._shell.display_pub.publish({"text/html": views.inline_html(record)})


class _CellGuard(Guard):
    """Counts the earlier cells, whose functions this one calls, as the script's modules."""

    def __init__(self, job: Job, history: list[str]) -> None:
        super().__init__(job)
        self._history = history

    def _identify(self, filename: str) -> int | None:
        if not CELL_FILENAME.match(filename):
            return super()._identify(filename)
        source = _source_of(filename)
        if source.strip() == self.script.source.strip():
            return 0
        runs = [n for n, cell in enumerate(self._history) if cell.strip() == source.strip()]
        return self._add_module(f"cell [{runs[-1]}]", source) if runs else None


def _source_of(filename: str) -> str:
    return "".join(linecache.getlines(filename))
