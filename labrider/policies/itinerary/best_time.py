"""The least time in which a robot could do its errands, if it knew the walls and the timetable."""

from collections.abc import Sequence

from msgspec.structs import replace

from labrider.model import microseconds
from labrider.policies.itinerary.drives import QuickestDrives, TimedDrives
from labrider.policies.itinerary.errands import Errand
from labrider.policies.itinerary.search import TourSearch
from labrider.policies.itinerary.tours import Tour, first_tour


def quickest_tour(drives: QuickestDrives, errands: Sequence[Errand]) -> Tour | None:
    tours = TourSearch(drives, deadlines=False).in_order(first_tour(drives.mission), errands)
    return tours[0] if tours else None


def least_time(
    untimed: QuickestDrives, errands: Sequence[Errand], quickest: Tour | None
) -> int | None:
    """With closures, given the `quickest` tour without them; None if no robot could finish."""
    mission = untimed.mission
    if not (quickest and mission.closures):
        return quickest.time if quickest else None
    tour = quickest_tour(TimedDrives(replace(mission, battery=None), untimed), errands)
    if tour and mission.battery and tour.used > microseconds(mission.battery.capacity):
        charged = quickest_tour(TimedDrives(mission, untimed), errands)
        return max(tour.time, charged.time) if charged else None  # the search may have given up
    return tour.time if tour else None
