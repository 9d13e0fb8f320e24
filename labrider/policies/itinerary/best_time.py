"""The least time in which a robot could do its errands, if it knew the walls and the timetable."""

from collections.abc import Sequence

from msgspec.structs import replace

from labrider.model import microseconds
from labrider.planning.driving import quickest_drive
from labrider.policies.itinerary.drives import QuickestDrives, TimedDrives
from labrider.policies.itinerary.errands import Errand
from labrider.policies.itinerary.search import TourSearch
from labrider.policies.itinerary.tours import Tour, first_tour


def quickest_tour(drives: QuickestDrives, errands: Sequence[Errand]) -> Tour | None:
    tours = TourSearch(drives, deadlines=False).in_order(first_tour(drives.mission), errands)
    return tours[0] if tours else None


def least_time(
    untimed: QuickestDrives, errands: Sequence[Errand], quickest: Tour | None = None
) -> int | None:
    """None if no robot could finish. `quickest` is the tour without closures, if that is known."""
    mission = untimed.mission
    if not (mission.closures or mission.battery or len(mission.site.floors) > 1):
        # One search a leg serves for all headings, which on a large map is several times as fast.
        tiles, start = [errand.place.tile for errand in errands], (mission.start, mission.heading)
        legs = quickest_drive(mission.grid, *start, tiles, untimed.costs)
        service = sum(errand.service for errand in errands)
        return None if legs is None else service + sum(round(leg.cost) for leg in legs)
    if not mission.closures:
        tour = quickest or quickest_tour(untimed, errands)
        return tour.time if tour else None
    tour = quickest_tour(TimedDrives(replace(mission, battery=None), untimed), errands)
    if tour and mission.battery and tour.used > microseconds(mission.battery.capacity):
        charged = quickest_tour(TimedDrives(mission, untimed), errands)
        return max(tour.time, charged.time) if charged else None  # the search may have given up
    return tour.time if tour else None
