"""A good order for many errands: start from sensible ones, and improve them until nothing helps."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from labrider.policies.itinerary.errands import Errand

Permutation = NDArray[np.intp]
Score = tuple[float, float]  # lateness, finishing time

SHAKE_EFFORT = 2_500  # divided by the square of the errands, the number of fresh tries


class LocalSearch:
    """Scores many orders at once, from a table of drives."""

    def __init__(
        self, errands: Sequence[Errand], drives: NDArray[np.float64], room: int | None
    ) -> None:
        """`drives[i, j, h, k]` is the time from errand i, facing h, to errand j, facing k.

        Its last row is the start's, and its last column the end's. A table that takes no account
        of headings has just one.
        """
        self.errands, self.drives, self.room = errands, drives, room
        self.least = drives.min(axis=(2, 3))
        self.service = np.array([errand.service for errand in errands], float)
        self.deadline = np.array([errand.deadline for errand in errands], float)
        self.priority = np.array([errand.priority / 1e6 for errand in errands])
        self.load = np.array([errand.load for errand in errands])
        pairs = [(e.after, index) for index, e in enumerate(errands) if e.after is not None]
        self.pickups, self.drops = np.array(pairs, int).reshape(-1, 2).T
        self.changes = [_rearrangements(len(errands), at) for at in range(len(errands))]

    def good_order(self, written: Sequence[int]) -> list[int]:
        starts = dict.fromkeys(tuple(self.greedy(by_deadline)) for by_deadline in (False, True))
        score, order = min(map(self.improve, map(np.array, starts)), key=lambda tried: tried[0])
        if self.best_of(np.array([written]))[0] < score:
            score, order = self.improve(np.array(written))
        dice = random.Random(0)
        for _ in range(SHAKE_EFFORT // len(order) ** 2):
            # Swapping two stretches gets out of an order that no small change improves.
            cuts = sorted(int(dice.random() * len(order)) for _ in range(3))
            head, one, other, tail = np.split(order, cuts)
            new_score, new_order = self.improve(np.concatenate([head, other, one, tail]))
            if new_score < score:
                score, order = new_score, new_order
        return list(order.tolist())

    def greedy(self, by_deadline: bool) -> Permutation:
        """Always the nearest errand next, or the one that is due first."""
        due = self.deadline * by_deadline
        np.minimum.at(due, self.pickups, due[self.drops])
        order: list[int] = []
        left = set(range(len(self.errands)))
        while left:
            drive = self.least[order[-1] if order else -1]
            room = (self.room or np.inf) - self.load[order].sum()
            ready = (n for n in left if self.errands[n].after not in left and self.load[n] <= room)
            order.append(min((due[n], drive[n], n) for n in ready)[2])
            left.remove(order[-1])
        return np.array(order)

    def improve(self, order: Permutation) -> tuple[Score, Permutation]:
        score, order = self.best_of(order[None])
        position = unchanged = 0
        while unchanged < len(order):
            new_score, new_order = self.best_of(order[self.changes[position]])
            position, unchanged = (position + 1) % len(order), unchanged + 1
            if new_score < score:
                score, order, unchanged = new_score, new_order, 0
        return score, order

    def best_of(self, orders: Permutation) -> tuple[Score, Permutation]:
        if len(self.drops):
            places = np.empty(orders.shape, np.int16)
            np.put_along_axis(places, orders, np.arange(orders.shape[1], dtype=np.int16), axis=1)
            allowed = (places[:, self.pickups] < places[:, self.drops]).all(axis=1)
            if self.room:
                allowed &= self.load[orders].cumsum(axis=1).max(axis=1) <= self.room
            if not allowed.any():
                return (np.inf, np.inf), orders[0]
            orders = orders[allowed]
        rounds = np.full((len(orders), orders.shape[1] + 2), -1)  # with the start and the end
        rounds[:, 1:-1] = orders
        driven, service = self.driving_times(rounds), self.service[orders]
        arrived = driven[:, :-1] + service.cumsum(axis=1) - service
        # Errands in a row on one tile all arrive when the first of them does.
        moved = self.least[rounds[:, :-2], orders] > 0
        late = np.maximum(np.maximum.accumulate(arrived * moved, axis=1) - self.deadline[orders], 0)
        lateness = (late * self.priority[orders]).sum(axis=1).round()
        best = np.lexsort((driven[:, -1], lateness))[0]
        return (lateness[best], driven[best, -1]), orders[best]

    def driving_times(self, rounds: Permutation) -> NDArray[np.float64]:
        """The least time spent in driving by each place after the first."""
        if self.drives.shape[2] == 1:
            return np.asarray(self.least[rounds[:, :-1], rounds[:, 1:]].cumsum(axis=1))
        # The rounds are the last axis, along which numpy is quick.
        legs = np.moveaxis(self.drives[rounds[:, :-1].T, rounds[:, 1:].T], 1, 3).copy()
        by_heading = np.zeros((len(legs) + 1, 4, len(rounds)))
        for index, leg in enumerate(legs):
            (leg + by_heading[index, :, None]).min(axis=0, out=by_heading[index + 1])
        return np.asarray(by_heading[1:].min(axis=1).T)


def _rearrangements(count: int, at: int) -> NDArray[np.int16]:
    """Each way to reverse a stretch from `at`, or to move up to three errands from there."""
    index = np.arange(count)
    last = index[at:, None]
    ways = [np.where((index >= at) & (index <= last), at + last - index, index)]
    for length in range(1, min(3, count - at) + 1):
        to = index[: count - length + 1, None]
        rest = index - length * (index >= to)
        moved = (index >= to) & (index < to + length)
        ways.append(np.where(moved, at + index - to, rest + length * (rest >= at)))
    return np.concatenate(ways).astype(np.int16)
