"""Checks on the exercises."""
