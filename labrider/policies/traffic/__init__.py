"""Drives a fleet to the stops that its dispatcher sets, without collision or deadlock."""

from labrider.policies.traffic.manager import Traffic

__all__ = ["Traffic"]
