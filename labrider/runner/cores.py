"""How many processes are worth running at once."""

import os


def usable_cores() -> int:
    """A container or a cluster may allow fewer cores than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
