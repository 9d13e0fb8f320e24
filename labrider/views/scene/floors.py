"""A run's floors, with closures, people and fog. What is true is solid, and a belief is dashed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import inf

import numpy as np

from labrider.model import Closure, Place, Tile
from labrider.record.events import Belief, People, Seen, Shut
from labrider.record.record import Record
from labrider.simulation.patches import PERSON_RADIUS
from labrider.simulation.people import walk_of
from labrider.views import theme
from labrider.views.scene import ground, marks, symbols, words
from labrider.views.scene.marks import Mark, Marker, Panel, Swatch, Symbol, Tiles, marker_at

CROWD = 12  # with more people than this, their walks are left out
LARGE = 30  # tiles on a side
Period = tuple[int, float, float]  # a closure's or a person's number, since when, and until when


def spans(changes: Iterable[tuple[float, Sequence[int]]]) -> Iterator[Period]:
    """When each number is in a list that changes."""
    since: dict[int, float] = {}
    for time, numbers in (*changes, (inf, ())):
        for number in [number for number in since if number not in numbers]:
            yield number, since.pop(number), time
        since = dict.fromkeys(numbers, time) | since


class FloorMarks:
    """Makes the marks of each floor. `times` has the scene's time for each event of the record."""

    def __init__(self, record: Record, times: Sequence[float]) -> None:
        self._record, self._mission = record, record.mission
        self._walks = [[(0.0, *person.route[0], False)] for person in self._mission.people]
        self._seen: list[dict[Tile, float]] = [{} for _ in self._mission.site.floors]
        shut, beliefs = [], []
        for time, event in zip(times, record.events, strict=True):
            if type(event) is People:
                for number, *place in event.moved:
                    self._walks[number].append((time, *place))  # type: ignore[arg-type]
            elif type(event) is Shut:
                shut.append((time, event.closures))
            elif type(event) is Belief and not self._mission.is_fleet:
                beliefs.append((time, event))
            elif type(event) is Seen:
                for tile in event.tiles:
                    self._seen[event.floor].setdefault(tile, time)
        self._shut = list(spans(shut))
        self._believed_shut = list(spans((time, belief.closures) for time, belief in beliefs))
        self._people_seen = list(spans((time, belief.people) for time, belief in beliefs))
        self._cleared = {door: time for time, belief in beliefs for door in belief.doors_cleared}

    def panel(self, floor: int, shading: Iterable[Mark], over: Iterable[Mark] = ()) -> Panel:
        """The floor, with layers of tiles under and `over` its walls, and what is shut on it."""
        mission, world = self._mission, self._mission.site.floors[floor]
        title = theme.label(world.name, 32) if len(mission.site.floors) > 1 else ""
        panel = ground.new_panel(world, title)
        pale = mission.known and not mission.is_round and max(panel.shape) > LARGE
        slow = ground.slow_tiles(world)
        walls = ground.wall_tiles(world, mission.walls_on(floor), pale)
        if mission.known:
            panel.marks += [slow, *shading, walls, *over, *ground.doors(world)]
        else:
            panel.marks += [self._as_seen(floor, slow), *shading, walls, self._fog(floor), *over]
            for tile, time in self._seen[floor].items():
                panel.marks += ground.doors(world, [tile], time) if world.doors[tile] else []
        if len(mission.people) <= CROWD:
            walks = (walk_of(person, mission) for person in mission.people if person.floor == floor)
            panel.marks += [
                marks.line_through(symbols.WALK, w, key="A person's walk") for w in walks
            ]
        panel.marks += self._closures(floor)
        return panel

    def _as_seen(self, floor: int, layer: Tiles) -> Tiles:
        if layer.initial is None:
            return layer
        x, y = np.array(list(self._seen[floor]), np.int32).reshape(-1, 2).T
        times, height = np.array(list(self._seen[floor].values())), layer.initial.shape[1]
        return Tiles(
            palette=layer.palette, times=times, tiles=x * height + y, values=layer.initial[x, y]
        )

    def _fog(self, floor: int) -> Tiles:
        unseen = self._mission.site.floors[floor].walls.astype(np.uint8) + np.uint8(1)
        palette = Swatch(), symbols.FOG, symbols.WALL_IN_FOG
        fog = self._as_seen(floor, Tiles(palette=palette, initial=0 * unseen))
        fog.initial = unseen
        return fog

    def _closures(self, floor: int) -> Iterator[Mark]:
        mission = self._mission
        earlier = [(number, until, inf) for number, _, until in self._shut if until < inf]
        for symbol, inset, periods in (
            (symbols.WAS_SHUT, 0.24, earlier * mission.is_round),
            (symbols.SHUT, 0.24, self._shut),
            (symbols.BELIEF, 0.08, self._believed_shut),
        ):
            for number, since, until in periods:
                if (closure := mission.closures[number]).floor == floor:
                    yield _area(symbol, closure, inset, since, until)
        if mission.known and not mission.is_fleet:
            doors = mission.site.floors[floor].doors & ~mission.walls_on(floor)
            for x, y in np.argwhere(doors).tolist():
                until = self._cleared.get(Place(floor, (x, y)), inf)
                yield _area(symbols.UNSEEN_DOOR, Closure((x, y)), 0.08, 0, until)

    def stations(self, floor: int) -> list[Mark]:
        mission, world = self._mission, self._mission.site.floors[floor]
        places = [*mission.starts * mission.is_round, mission.end]
        places += [place for request in mission.requests for place in (request.pickup, request.to)]
        places += mission.chargers
        stops = [place.tile for place in places if place and place.floor == floor]
        return [*ground.station_rings(world, stops), marker_at(symbols.LIFT, self._lifts(floor))]

    def signs(self, floor: int) -> list[Mark]:
        """What goes over a lone robot: the stations' letters, and the chargers."""
        mission, world = self._mission, self._mission.site.floors[floor]
        bolts = marker_at(
            symbols.CHARGER, [at.tile for at in mission.chargers if at.floor == floor]
        )
        return [*ground.station_letters(world, but=self._lifts(floor)), bolts]

    def names(
        self, floor: int, busy: Iterable[Tile], only: Sequence[Tile] | None = None
    ) -> list[Mark]:
        names = words.place_names(self._record, floor)
        names = names if only is None else {tile: names[tile] for tile in only if tile in names}
        shut = [closure.centre for closure in self._mission.closures if closure.floor == floor]
        return ground.names(self._mission.site.floors[floor], names, [*busy, *shut])

    def people(self, floor: int) -> Iterator[Marker]:
        side = max(1, 2 * PERSON_RADIUS / self._mission.site.tile)
        for number, person in enumerate(self._mission.people):
            if person.floor != floor:
                continue
            walk = self._walks[number]
            times, x, y, _ = np.array(walk, float).T
            turns = [next(rows) for _, rows in groupby(walk, lambda row: row[3])]
            ends = [*(row[0] for row in turns[1:]), inf]
            periods = [
                (symbols.BELIEF, *span[1:]) for span in self._people_seen if span[0] == number
            ]
            for (since, _, _, aside), until in zip(turns, ends, strict=True):
                periods.append((symbols.ASIDE if aside else symbols.PERSON, since, until))
            for symbol, since, until in periods:
                yield Marker(
                    symbol=symbol,
                    x=x,
                    y=y,
                    times=times,
                    since=since,
                    until=until,
                    size=(side, side),
                )

    def _lifts(self, floor: int) -> list[Tile]:
        return [at.tile for at in self._mission.site.landings if at.floor == floor]


def _area(symbol: Symbol, closure: Closure, inset: float, since: float, until: float) -> Marker:
    (x, y), (width, height) = closure.corner, closure.size
    middle, size = (x + (width - 1) / 2, y + (height - 1) / 2), (width - inset, height - inset)
    return marker_at(symbol, [middle], size=size, angles=np.zeros(1), since=since, until=until)
