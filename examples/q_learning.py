"""Tabular Q-learning on the clinic, with the values that it learns beside the flood's.

pip install -e ".[gym]"
python examples/q_learning.py          writes q_learning.png and q_learning.html
"""

import random
from collections import defaultdict

import gymnasium
import matplotlib.pyplot as plt
import numpy as np

import labrider

EPISODES = 400
EXPLORATION = 0.9  # the share of actions that are random

env = gymnasium.make("labrider.gym:LabRider-v0", mission="clinic", max_episode_steps=5000)
mission = env.unwrapped.mission
dice = random.Random(0)
# For each state and action, the reward still to come: 100 for each delivery, less the seconds.
q = defaultdict(lambda: [0.0] * 5)


def state_of(observation):
    x, y, heading, _, _, _, delivered = observation[:7].tolist()
    return x, y, heading, delivered


def episode(exploration):
    state, over = state_of(env.reset()[0]), False
    while not over:
        values = q[state]
        action = dice.randrange(5) if dice.random() < exploration else values.index(max(values))
        observation, reward, done, cut_short, _ = env.step(action)
        after = state_of(observation)
        # The clinic holds no surprises, so one sample is the whole truth: the learning rate is 1.
        values[action] = reward + (0 if done else max(q[after]))
        state, over = after, done or cut_short


for _ in range(EPISODES):
    episode(EXPLORATION)
episode(0)
run = env.unwrapped.to_run()
run.save("q_learning.html")
print(f"Q-learning: {run.outcome} in {run.time:g} s. The best possible is {run.best_time:g} s.")

# For the first delivery: each tile's seconds still needed, less those needed from the stop on.
world, stop = mission.world, mission.requests[0].to.tile
rest = 100 + max(max(q[(*stop, heading, 1)]) for heading in range(4) if (*stop, heading, 1) in q)
learnt = np.full(world.walls.shape, np.nan)
learnt[stop] = 0
for (x, y, _, delivered), values in q.items():
    if delivered == 0:
        learnt[x, y] = np.fmin(learnt[x, y], rest - max(values))
flood = labrider.flood_fill(world.grid, stop)
panels = {"Q-learning: seconds to go": learnt, "Flood fill: moves to go": flood - 1.0}

figure, axes = plt.subplots(1, 2, figsize=(11, 5), layout="constrained")
for ax, (title, values) in zip(axes, panels.items(), strict=True):
    values[flood < 1] = np.nan
    ax.imshow(values.T, origin="lower", cmap="YlGnBu", vmax=2 * flood.max())
    ax.set(title=title, facecolor="dimgrey")
    for x, y in np.argwhere(np.isfinite(values)):
        ax.text(x, y, f"{values[x, y]:g}", ha="center", va="center", fontsize=9)
figure.suptitle(f"The way to {world.label(stop)}")
figure.savefig("q_learning.png")
