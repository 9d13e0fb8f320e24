"""Hidden missions: other mornings in the building of the bundled mission `rushes`."""

from typing import Any

import yaml

from labrider.formats.bundled import bundled
from labrider.formats.files import read_text
from labrider.generator.dice import Dice

WARDS = [f"Ward {number}" for number in range(1, 7)]
RUSHES, REQUESTS = 3, 16  # in each rush
RUSH, PERIOD = 300, 900  # seconds
URGENT, ROUTINE = 150, 600  # seconds allowed


def shift(seed: int) -> dict[str, Any]:
    """The seed chooses which room is which, and who asks for what, and when."""
    dice = Dice(seed)
    stations = dict(zip(["Pharmacy", "Lab", *WARDS], dice.shuffled("ABCDEFGH"), strict=True))
    deliveries = []
    for rush in range(RUSHES):
        for turn, number in enumerate(dice.shuffled(range(REQUESTS))):
            ward, other = dice.shuffled(WARDS)[:2]
            item, pickup, to, within = [
                ("Blood", ward, "Lab", URGENT),
                ("Medicine", "Pharmacy", ward, ROUTINE),
                ("Swabs", ward, "Lab", ROUTINE),
                ("Notes", ward, other, ROUTINE),
            ][number % 4]
            ready = rush * PERIOD + turn * RUSH // REQUESTS + dice.between(0, RUSH // REQUESTS - 1)
            terms = {"ready": ready, "within": within, "loading": 5, "handover": 5}
            deliveries.append({"item": item, "from": pickup, "to": to, **terms})
    keys: dict[str, Any] = yaml.safe_load(read_text(bundled("missions")["rushes"]))
    keys["world"]["stations"] |= stations
    return keys | {"deliveries": deliveries}
