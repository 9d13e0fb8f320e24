"""Drives a fleet to the stops that its dispatcher sets, without collision or deadlock."""

from labrider.policies.traffic.manager import Traffic
from labrider.simulation import Simulation

__all__ = ["Traffic", "drive_fleet"]


def drive_fleet(simulation: Simulation) -> None:
    """Run the simulation to its end."""
    Traffic(simulation).drive()
