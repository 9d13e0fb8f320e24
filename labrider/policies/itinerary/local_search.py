"""A good order for many errands: start from a sensible one and improve it until nothing helps."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from labrider.model import Mission
from labrider.policies.itinerary.errands import Errand, moves_from

Order = NDArray[np.intp]
Score = tuple[float, float]  # lateness, finishing time

SHAKE_EFFORT = 2_500  # divided by the square of the errands, the number of fresh tries


def good_order(mission: Mission, errands: Sequence[Errand]) -> tuple[int, ...]:
    judge = _Judge(mission, errands)
    tries = [judge.improve(judge.greedy(by_deadline)) for by_deadline in (False, True)]
    score, order = min(tries, key=lambda tried: tried[0])
    dice = random.Random(0)
    for _ in range(SHAKE_EFFORT // len(errands) ** 2):
        # Swapping two stretches gets out of an order that no small change improves.
        cuts = sorted(int(dice.random() * len(order)) for _ in range(3))
        head, one, other, tail = np.split(order, cuts)
        new_score, new_order = judge.improve(np.concatenate([head, other, one, tail]))
        if new_score < score:
            score, order = new_score, new_order
    return tuple(order.tolist())


class _Judge:
    """Scores many orders at once, on tile distances."""

    def __init__(self, mission: Mission, errands: Sequence[Errand]) -> None:
        self.errands, tiles = errands, [errand.tile for errand in errands]
        moves = {tile: moves_from(mission, tile, tiles) for tile in {*tiles, mission.start}}
        forward = mission.action_costs.forward
        # The last row is the start's.
        self.drive = forward * np.array([moves[tile] for tile in [*tiles, mission.start]])
        self.to_end = np.zeros(len(tiles))
        if mission.end:
            self.to_end = forward * moves_from(mission, mission.end.tile, tiles)
        self.handover = np.array([errand.handover for errand in errands], float)
        self.deadline = np.array([errand.deadline for errand in errands], float)
        self.priority = np.array([errand.priority / 1e6 for errand in errands])
        pairs = [(e.after, index) for index, e in enumerate(errands) if e.after is not None]
        self.pickups, self.drops = np.array(pairs, int).reshape(-1, 2).T
        self.changes = [_rearrangements(len(errands), at) for at in range(len(errands))]

    def greedy(self, by_deadline: bool) -> Order:
        """Always the nearest errand next, or the one that is due first."""
        due = self.deadline * by_deadline
        np.minimum.at(due, self.pickups, due[self.drops])
        order: list[int] = []
        left = set(range(len(self.errands)))
        while left:
            drive = self.drive[order[-1] if order else -1]
            ready = (index for index in left if self.errands[index].after not in left)
            order.append(min((due[index], drive[index], index) for index in ready)[2])
            left.remove(order[-1])
        return np.array(order)

    def improve(self, order: Order) -> tuple[Score, Order]:
        score, order = self.best_of(order[None])
        position = unchanged = 0
        while unchanged < len(order):
            new_score, new_order = self.best_of(order[self.changes[position]])
            position, unchanged = (position + 1) % len(order), unchanged + 1
            if new_score < score:
                score, order, unchanged = new_score, new_order, 0
        return score, order

    def best_of(self, orders: Order) -> tuple[Score, Order]:
        if len(self.drops):
            places = np.empty(orders.shape, np.int16)
            np.put_along_axis(places, orders, np.arange(orders.shape[1], dtype=np.int16), axis=1)
            allowed = (places[:, self.pickups] < places[:, self.drops]).all(axis=1)
            if not allowed.any():
                return (np.inf, np.inf), orders[0]
            orders = orders[allowed]
        before = np.roll(orders, 1, axis=1)
        before[:, 0] = -1
        drive, handover = self.drive[before, orders], self.handover[orders]
        left = np.cumsum(drive + handover, axis=1)
        # Errands in a row on one tile all arrive when the first of them does.
        arrived = np.maximum.accumulate((left - handover) * (drive > 0), axis=1)
        late = np.maximum(arrived - self.deadline[orders], 0)
        lateness = (late * self.priority[orders]).sum(axis=1).round()
        finish = left[:, -1] + self.to_end[orders[:, -1]]
        best = np.lexsort((finish, lateness))[0]
        return (lateness[best], finish[best]), orders[best]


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
