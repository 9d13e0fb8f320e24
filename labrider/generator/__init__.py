"""Worlds and missions from a seed: always solvable, and the same on every platform."""

from labrider.generator.exam import exam_mission
from labrider.generator.fleet_day import hospital_day
from labrider.generator.practice import practice_mission
from labrider.generator.single_round import hospital_mission

__all__ = ["exam_mission", "hospital_day", "hospital_mission", "practice_mission"]
