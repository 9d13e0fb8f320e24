import math
import random
from itertools import product

from labrider.planning.lift_network import LiftNetwork


def test_ways_are_the_quickest_and_add_up():
    dice = random.Random(1)
    for _ in range(100):
        floors = [floor for _ in range(4) for floor in dice.sample(range(5), 2)]  # two to a lift
        count = range(len(floors))
        rides = [(a, a ^ 1, dice.randint(0, 9)) for a in count]
        at = [dice.randint(0, 20) for _ in count]  # along each floor's one corridor
        drive = [
            [abs(at[a] - at[b]) if floors[a] == floors[b] else math.inf for b in count]
            for a in count
        ]
        last = [at[a] if floors[a] == 0 else math.inf for a in count]
        ways = LiftNetwork(floors, rides, lambda a, b: drive[a][b]).ways(last)  # noqa: B023

        least = [[*row] for row in drive]
        for a, b, time in rides:
            least[a][b] = time
        for via, a, b in product(count, repeat=3):
            least[a][b] = min(least[a][b], least[a][via] + least[via][b])
        for start, end, time in rides:
            assert ways.time[start] == time + min(least[end][b] + last[b] for b in count)
            riding, driving, landing = 0, 0, start
            while landing >= 0 and ways.time[start] < math.inf:
                _, end, time = rides[ways.ride[landing]]
                landing = ways.next_landing[landing]
                riding += time
                driving += drive[end][landing] if landing >= 0 else last[end]
            assert landing >= 0 or (riding + driving, driving) == (
                ways.time[start],
                ways.driving[start],
            )
