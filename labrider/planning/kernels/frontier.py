"""The frontier of a best-first search: a calendar queue (Brown, 1988) in flat arrays.

Keys are cut into narrow intervals, and interval `i` uses bucket `i % buckets`. Most buckets hold
an entry or two, so the lowest key is found with few comparisons. In case a bucket is crowded, its
entries form a skew heap: a binary tree with the lowest key at the root.
Among equal keys the newest comes out first, as a rule, and always in the same order.
"""

import math
from typing import Any

import numpy as np

from labrider.planning.engine import helper
from labrider.planning.kernels.common import Floats, Ints

# Keys and items by entry, the links between entries, and the counters below. Entry 0 is "none".
# `links[bucket]` is a bucket's root; `links[2 * entry]` and the next are an entry's children.
Frontier = tuple[Floats, Ints, Ints, Ints]
COUNT, CURRENT, LAST_BUCKET, FREED, UNUSED = range(5)
SCALE = 1  # intervals per unit of key; kept among the keys, since it is a float


def new_frontier(shape: tuple[int, int], outgrown: tuple[Any, ...] = ()) -> tuple[Any, ...]:
    """The arrays of a frontier for a grid of this shape, or larger ones than were `outgrown`."""
    buckets = min(512, 1 << min(shape).bit_length())  # a frontier is about as long as a side
    entries = 4 * len(outgrown[0]) if outgrown else buckets + 32 * sum(shape)
    counters = np.array([0, 0, buckets - 1, 0, 0], np.int64)
    return (
        np.empty(entries),
        np.empty(entries, np.uint32),
        np.empty(2 * entries, np.uint32),
        counters,
    )


@helper
def clear(frontier: Frontier, key_range: float) -> None:
    """Any `key_range` gives the right order. The spread of the queued keys is the quickest."""
    keys, _, links, counters = frontier
    for bucket in range(counters[LAST_BUCKET] + 1):
        links[bucket] = 0
    keys[0], keys[SCALE] = math.inf, (counters[LAST_BUCKET] + 1) / key_range
    counters[COUNT] = counters[FREED] = 0
    counters[UNUSED] = counters[LAST_BUCKET] + 1  # the links of lower entries are the roots


@helper
def is_empty(frontier: Frontier) -> bool:
    return frontier[3][COUNT] == 0


@helper
def is_full(frontier: Frontier) -> bool:
    """Whether there may be no room for one more cell's neighbours."""
    return frontier[3][UNUSED] + 8 > len(frontier[0])


@helper
def push(frontier: Frontier, key: float, item: int) -> None:
    keys, items, links, counters = frontier
    entry = counters[FREED]
    if entry:
        counters[FREED] = items[entry]
    else:
        entry = counters[UNUSED]
        counters[UNUSED] += 1
    interval = int(key * keys[SCALE])
    if interval < counters[CURRENT] or counters[COUNT] == 0:
        counters[CURRENT] = interval
    counters[COUNT] += 1

    bucket = interval & counters[LAST_BUCKET]
    root = links[bucket]
    keys[entry], items[entry], links[2 * entry + 1] = key, item, 0
    if key <= keys[root]:
        links[2 * entry], links[bucket] = root, entry
    else:
        links[2 * entry] = 0
        _merge(keys, links, bucket, entry, root)


@helper
def pop(frontier: Frontier) -> int:
    """Remove and return the item with the lowest key."""
    keys, items, links, counters = frontier
    interval, last, scale = counters[CURRENT], counters[LAST_BUCKET], keys[SCALE]
    bucket = interval & last
    while keys[links[bucket]] * scale >= interval + 1:  # empty, or for a later interval
        interval += 1
        bucket = interval & last
    entry = links[bucket]
    _merge(keys, links, bucket, links[2 * entry], links[2 * entry + 1])
    item = items[entry]
    items[entry], counters[FREED] = counters[FREED], entry
    counters[CURRENT] = interval
    counters[COUNT] -= 1
    return item


@helper
def _merge(keys: Floats, links: Ints, slot: int, low: int, high: int) -> None:
    """Join two trees at `links[slot]`. Swapping children on the way down keeps them shallow."""
    while low and high:
        if keys[high] < keys[low]:
            low, high = high, low
        links[slot] = low
        slot = 2 * low
        low, links[slot + 1] = links[slot + 1], links[slot]
    links[slot] = low or high
