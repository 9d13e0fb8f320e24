"""Runs micromouse programs that were written for the mms simulator."""
