"""Worlds and missions from a seed: always solvable, and the same on every platform."""

from labrider.generator.hospital import hospital_mission, hospital_world
from labrider.generator.practice import practice_mission

__all__ = ["hospital_mission", "hospital_world", "practice_mission"]
