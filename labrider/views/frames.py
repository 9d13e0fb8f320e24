"""Which steps an animation shows, and for how long. Long runs and searches are thinned."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from labrider.model import Tile
from labrider.views.scene import Scene

MOST_ACTIONS, MOST_SPREADING, MOST_ARRIVALS, MOST_SEARCH_STEPS = 160, 130, 20, 120

# In milliseconds.
ACTION, SPREADING, THINNED, PAUSE, END = 160, 70, 80, 700, 2500


class Frame(NamedTuple):
    step: int
    milliseconds: int


def run_frames(scene: Scene, last: int) -> list[Frame]:
    """Each leg's first values spread, and then the robot drives, up to the step `last`."""
    spreading = _thinned([step for step in _first_values(scene) if step < last], MOST_SPREADING)
    lasting = dict.fromkeys(spreading, SPREADING)
    actions = [step for step in scene.action_steps if step < last]
    pace = ACTION if len(actions) <= MOST_ACTIONS else THINNED
    lasting |= dict.fromkeys(_thinned(actions, MOST_ACTIONS), pace)
    arrivals = [index for index, step in enumerate(scene.steps[:last]) if step.kind == "served"]
    lasting |= dict.fromkeys([0, *_thinned(arrivals, MOST_ARRIVALS)], PAUSE)
    lasting[last] = END
    return [Frame(*frame) for frame in sorted(lasting.items())]


def search_frames(last: int) -> list[Frame]:
    pace = ACTION if last <= MOST_SEARCH_STEPS / 2 else THINNED
    steps = _thinned(range(1, last), MOST_SEARCH_STEPS)
    return [Frame(0, PAUSE), *(Frame(step, pace) for step in steps), Frame(last, END)]


def _first_values(scene: Scene) -> list[int]:
    """The steps that put a new number on a tile, from each leg's first until the next action."""
    held: dict[Tile, object] = {}
    chosen, shown_leg = [], -1
    for pose, numbered in groupby(enumerate(scene.steps), lambda item: item[1].pose):
        changes = []
        for index, step in numbered:
            if step.kind == "fill":
                held.clear()
                changes.append(index)
            elif step.kind == "write":
                write = scene.writes.items[step.item]
                if held.get((write.x, write.y), 0) != write.value:
                    held[write.x, write.y] = write.value
                    changes += [index] * (write.value != 0)
        if changes and scene.poses[pose].leg != shown_leg:
            chosen += changes
            shown_leg = scene.poses[pose].leg
    return chosen


def _thinned(steps: Sequence[int], most: int) -> list[int]:
    """Evenly spaced, and ending with the last."""
    count = min(len(steps), most)
    return [steps[(index + 1) * len(steps) // count - 1] for index in range(count)]
