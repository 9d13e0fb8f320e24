"""The rules of the hospital. The world owns the clock, and robots act through commands."""

from labrider.simulation.itinerary import Itinerary
from labrider.simulation.messages import Command, Observation
from labrider.simulation.simulation import Dispatch, Simulation

__all__ = ["Command", "Dispatch", "Itinerary", "Observation", "Simulation"]
