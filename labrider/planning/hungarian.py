"""The cheapest way to pair rows with columns: the Hungarian method, by shortest paths."""

import math
from collections.abc import Sequence


def cheapest_pairs(costs: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    """A pair for every row, or for every column if those are fewer. Costs must be finite."""
    if len(costs) > len(costs[0]):
        return [(row, column) for column, row in cheapest_pairs(list(zip(*costs, strict=True)))]
    prices = [0.0] * len(costs[0])  # each row keeps the column with its least cost plus price
    row_of: dict[int, int] = {}
    for new, own in enumerate(costs):
        # Dijkstra's search for the cheapest chain of changes that ends on a free column.
        totals = [cost + price for cost, price in zip(own, prices, strict=True)]
        came_from: dict[int, int] = {}
        closed: dict[int, float] = {}
        while (column := totals.index(total := min(totals))) in row_of:
            closed[column], totals[column] = total, math.inf
            others = costs[row_of[column]]
            base = total - others[column] - prices[column]
            for near, cost in enumerate(others):
                if base + cost + prices[near] < totals[near] and near not in closed:
                    totals[near], came_from[near] = base + cost + prices[near], column
        for near, reached in closed.items():
            prices[near] += total - reached
        while column in came_from:
            row_of[column], column = row_of[came_from[column]], came_from[column]
        row_of[column] = new
    return [(row, column) for column, row in row_of.items()]
