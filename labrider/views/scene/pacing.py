"""Which times an animation shows, and for how long. Long runs and searches are thinned."""

from collections.abc import Sequence

import numpy as np

from labrider.model import Tile
from labrider.record.events import Action, Served, Write
from labrider.views.scene.marks import Frame
from labrider.views.scene.steps import Ring, Steps

MOST_ACTIONS, MOST_SPREADING, MOST_ARRIVALS, MOST_SEARCH_STEPS, MOST_TICKS = 160, 80, 20, 120, 200

# In milliseconds.
ACTION, SPREADING, THINNED, PAUSE, END = 160, 70, 80, 700, 2500


def run_frames(steps: Steps, last: float) -> list[Frame]:
    """Each leg's first values spread, and then the robot drives, up to the step `last`."""
    spreading = _thinned([step for step in _first_values(steps) if step < last], MOST_SPREADING)
    lasting: dict[float, int] = dict.fromkeys(spreading, SPREADING)
    actions = [step for step in steps.of_action if step < last]
    pace = ACTION if len(actions) <= MOST_ACTIONS else THINNED
    lasting |= dict.fromkeys(_thinned(actions, MOST_ACTIONS), pace)
    arrivals = [step for step in range(int(last)) if type(steps.items[step]) is Served]
    lasting |= dict.fromkeys([0, *_thinned(arrivals, MOST_ARRIVALS)], PAUSE)
    lasting[last] = END
    return [Frame(*frame) for frame in sorted(lasting.items())]


def search_frames(last: float) -> list[Frame]:
    pace = ACTION if last <= MOST_SEARCH_STEPS / 2 else THINNED
    steps = _thinned(range(1, int(last)), MOST_SEARCH_STEPS)
    return [Frame(0, PAUSE), *(Frame(step, pace) for step in steps), Frame(last, END)]


def clock_frames(first: float, last: float) -> list[Frame]:
    """Evenly spaced, and at most two to a second."""
    first = min(first, last)
    times = np.linspace(first, last, min(int(2 * (last - first)), MOST_TICKS) + 1).tolist()
    return [*(Frame(time, THINNED) for time in times[:-1]), Frame(last, END)]


def _first_values(steps: Steps) -> list[int]:
    """The steps that put a new number on a tile, from each leg's first until the next action."""
    held: dict[Tile, object] = {}
    chosen, is_first, has_begun = [], True, False
    for step, item in enumerate(steps.items):
        is_new = type(item) is Ring
        if is_new:
            held.clear()
        elif type(item) is Write and held.get((item.x, item.y), 0) != item.value:
            held[item.x, item.y], is_new = item.value, item.value != 0
        elif type(item) is Served:
            is_first, has_begun = True, False
        elif type(item) is Action and has_begun:
            is_first = False
        if is_new and is_first:
            chosen.append(step)
            has_begun = True
    return chosen


def _thinned(steps: Sequence[int], most: int) -> list[int]:
    """Evenly spaced, and ending with the last."""
    count = min(len(steps), most)
    return [steps[(index + 1) * len(steps) // count - 1] for index in range(count)]
