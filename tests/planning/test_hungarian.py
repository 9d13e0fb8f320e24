import random
from itertools import permutations

from labrider.planning.hungarian import cheapest_pairs


def test_the_pairs_cost_no_more_than_any_others():
    dice = random.Random(1)
    for _ in range(400):
        rows, columns = dice.randint(1, 5), dice.randint(1, 5)
        costs = [[dice.randint(-5, 9) for _ in range(columns)] for _ in range(rows)]
        pairs, count = cheapest_pairs(costs), min(rows, columns)
        assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == count
        least = min(
            sum(costs[row][column] for row, column in enumerate(order[:rows]) if column < columns)
            for order in permutations(range(max(rows, columns)))
        )
        assert sum(costs[row][column] for row, column in pairs) == least
