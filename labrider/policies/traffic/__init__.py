"""Drives a fleet to the stops that its dispatcher sets, without collision or deadlock."""

from labrider.policies.traffic.manager import TrafficManager
from labrider.simulation import Simulation


def drive_fleet(simulation: Simulation) -> None:
    """Run the simulation to its end."""
    TrafficManager(simulation).run()
