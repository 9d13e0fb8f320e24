"""A controller's line to the simulation, which may be in this process or another."""

from typing import Protocol

import msgspec

from labrider.planning.driving import ActionCosts
from labrider.record.events import Note
from labrider.simulation import Command, Observation, Simulation
from labrider.simulation.knowledge import Knowledge


class Briefing(msgspec.Struct):
    """What a robot knows of itself and its mission."""

    costs: ActionCosts
    clearance: float  # in tiles
    charge_rate: float
    streamed: bool
    first: Observation


class RobotLink(Protocol):
    briefing: Briefing

    @property
    def knowledge(self) -> Knowledge:
        """Of the floor that the robot is on."""

    def act(self, command: Command) -> Observation:
        """Returns when the robot must decide again, or the run is over."""

    def note(self, note: Note) -> None: ...


class DirectRobotLink:
    """To the only robot of a simulation in this process."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self._robot = simulation, simulation.robots[0]
        mission = simulation.mission
        simulation.advance()
        self.briefing = Briefing(
            mission.action_costs,
            mission.clearance / mission.site.tile,
            mission.battery.charge_rate if mission.battery else 0,
            mission.streamed,
            simulation.observe(0),
        )

    @property
    def knowledge(self) -> Knowledge:
        return self._robot.knowledge

    def act(self, command: Command) -> Observation:
        simulation = self.simulation
        simulation.submit(0, command)
        simulation.advance()
        return simulation.observe(0)

    def note(self, note: Note) -> None:
        self.simulation.events.append(note)
