"""The statistics and the score of the mms simulator. Distances are in cells."""

from typing import NamedTuple

UNSOLVED_SCORE = 2000.0
RESET_PENALTY = 15.0


class Tally(NamedTuple):
    distance: float = 0.0
    turns: int = 0
    effective_distance: float = 0.0  # each cell of one move counts half, after the second

    def plus(self, distance: float = 0.0, turns: int = 0, penalty: float = 0.0) -> "Tally":
        effective = min(distance, distance / 2 + 1) + penalty
        return Tally(self[0] + distance, self[1] + turns, self[2] + effective)

    @property
    def points(self) -> float:
        return self.turns + self.effective_distance


class Scorekeeper:
    """A *run* begins with a move from the start cell, and is finished by a stop in the centre."""

    def __init__(self) -> None:
        self.total = self.current_run = Tally()
        self.best_run: Tally | None = None
        self._running, self._penalty = False, 0.0

    def start_run(self) -> None:
        self.total = self.total.plus(penalty=self._penalty)
        self.current_run = Tally().plus(penalty=self._penalty)
        self._running, self._penalty = True, 0.0

    def add(self, distance: float = 0.0, turns: int = 0) -> None:
        self.total = self.total.plus(distance, turns)
        if self._running:
            self.current_run = self.current_run.plus(distance, turns)

    def finish_run(self) -> None:
        self._running = False
        if self.best_run is None or self.current_run.points < self.best_run.points:
            self.best_run = self.current_run

    def abandon_run(self, by_reset: bool = False) -> None:
        self._running = False
        if by_reset:
            self._penalty = RESET_PENALTY

    def stat(self, name: str) -> str | None:
        """The reply to `getStat`, or None for a name that mms does not have."""
        if name == "score":
            return f"{score(self.total, self.best_run):g}"
        tallies = {"total": self.total, "current-run": self.current_run, "best-run": self.best_run}
        for prefix, tally in tallies.items():
            if name == f"{prefix}-effective-distance":
                return f"{tally.effective_distance:g}" if tally else "-1"
            if name in (f"{prefix}-distance", f"{prefix}-turns"):
                return str(int(getattr(tally, name.rpartition("-")[2]))) if tally else "-1"
        return None


def score(total: Tally, best_run: Tally | None) -> float:
    """Lower is better."""
    return round(best_run.points + 0.1 * total.points, 6) if best_run else UNSOLVED_SCORE
