"""Who sets the stops of a robot that a controller drives, when nobody has said."""

from labrider.model import Mission
from labrider.policies.itinerary import round_dispatcher
from labrider.simulation import Dispatch


def default_dispatch(mission: Mission, quickest: bool = False) -> Dispatch | None:
    """`quickest` says that the controller takes the least time."""
    if mission.is_round:
        return round_dispatcher(mission, quickest)
    from labrider.policies.dispatchers import BUILT_IN, default_for
    from labrider.policies.dispatchers.adapter import DispatchAdapter

    name = default_for(mission)
    return DispatchAdapter(mission, name, BUILT_IN[name], routes_lifts=True)
