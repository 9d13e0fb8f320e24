"""Lays out a hospital: long corridors with rooms on both sides, and cross corridors."""

from typing import NamedTuple

import numpy as np

from labrider.generator.dice import Dice
from labrider.model import Tile
from labrider.model.world import DOOR, FLOOR, WALL

WIDE_CORRIDORS_FROM = 20  # tiles on the map's shorter side


class Room(NamedTuple):
    middle: Tile  # always free, unlike the beds along the back wall
    doorway: Tile
    outside: Tile  # in the corridor, in front of the doorway
    across: range
    inward: range


class Building:
    """Carved out of solid wall. Every room opens on a corridor, and all corridors meet."""

    def __init__(self, width: int, height: int, dice: Dice, doors: bool) -> None:
        self.symbols = np.full((width, height), ord(WALL), np.uint8)
        self.rooms: list[Room] = []
        self._dice, self._doors = dice, doors
        broad = 2 if min(width, height) >= WIDE_CORRIDORS_FROM else 1
        self._room_width = 2 + broad

        strips = _divide(range(1, height - 1), 9 + 2 * broad, 1)
        wings = _divide(range(1, width - 1), 20, broad + 2, least=min(len(strips), 2))
        for wing in wings[:-1]:
            self._carve(range(wing.stop + 1, wing.stop + 1 + broad), range(1, height - 1))
        for strip in strips:
            depth = (len(strip) - broad - 2 + dice.between(0, 1)) // 2
            corridor = range(strip.start + depth + 1, strip.start + depth + 1 + broad)
            self._carve(range(1, width - 1), corridor)
            for wing in wings:
                self._row_of_rooms(wing, range(corridor.start - 2, strip.start - 1, -1))
                self._row_of_rooms(wing, range(corridor.stop + 1, strip.stop))

    def wall_up(self, room: Room) -> None:
        """Leave only its doorway, as an alcove off the corridor."""
        self._carve(room.across, room.inward, WALL)
        self.symbols[room.doorway] = ord(FLOOR)

    def _row_of_rooms(self, wing: range, inward: range) -> None:
        """`inward` runs from the corridor's side of the rooms to their back wall."""
        dice, left = self._dice, wing.start
        while left < wing.stop:
            right = left + dice.between(self._room_width - 1, self._room_width + 2)
            across = range(left, right if right + 2 < wing.stop else wing.stop)
            self._carve(across, inward)
            if len(across) >= 4 and len(inward) >= 3:
                self.symbols[across.start + 1 : across.stop - 1 : 2, inward[-1]] = ord(WALL)
            if left > wing.start and dice.chance(0.3):
                self._open((left - 1, inward[0]))  # a second way in gives routes a choice
            x, y = dice.pick(across), inward[0] - inward.step
            self._open((x, y))
            middle = across[len(across) // 2], inward[(len(inward) - 1) // 2]
            self.rooms.append(Room(middle, (x, y), (x, y - inward.step), across, inward))
            left = across.stop + 1

    def _carve(self, across: range, up: range, symbol: str = FLOOR) -> None:
        low, high = sorted((up[0], up[-1]))
        self.symbols[across.start : across.stop, low : high + 1] = ord(symbol)

    def _open(self, tile: Tile) -> None:
        # The dice roll either way, so that a seed has the same walls with doors or without.
        self.symbols[tile] = ord(DOOR if self._dice.chance(0.6) and self._doors else FLOOR)


def _divide(whole: range, usual: int, gap: int, least: int = 1) -> list[range]:
    """Equal parts of about the usual length, with gaps between them."""
    count = max(least, round((len(whole) + gap) / (usual + gap)))
    edges = [whole.start + (len(whole) + gap) * part // count for part in range(count + 1)]
    return [range(edges[part], edges[part + 1] - gap) for part in range(count)]
