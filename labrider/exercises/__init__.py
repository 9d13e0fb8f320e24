"""Exercises: loading one from its folder, checking a script against it, and marking it.

An exercise's `checks.py` needs only the names here.
"""

from labrider.exercises.rules import check, fail, hint, mark

__all__ = ["check", "fail", "hint", "mark"]
