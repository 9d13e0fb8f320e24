"""The default dispatcher: the least priority-weighted lateness, then the least total turnaround.

At each call it takes back the requests that are not yet picked up, and shares them out again.
Robots that carry one item are matched with requests all at once. For the others, the request with
the most urgency for the least cost goes first, into the route where it fits best.
"""

import math
from heapq import nlargest

from labrider.interfaces.hospital import Hospital, Request, Robot
from labrider.planning.hungarian import cheapest_pairs
from labrider.policies.dispatchers.insertion import LATE, NOWHERE, Insertion, PlannedRoute
from labrider.policies.dispatchers.standby import spread_out

MOST_PICKUPS = 4  # planned ahead for one robot
# With more pairs of a robot and a request than these, earlier choices stand.
FEW_PAIRS = 40
MOST_PAIRS = 1_500  # while a robot is idle
MOST_MATCHED = 6_000  # for robots that carry one item at a time
MOST_WASTE = 3  # what a second of driving empty costs the others, when many requests wait
NEVER = 1e12
MOST_WEIGHED = 1_000  # of a long queue, only the oldest and the newest so many are weighed
LOOK_AHEAD = 2  # a deadline begins to press when it is this many requests away
KEEP = 0.5  # seconds in favour of the robot that had a request, so that ties change nothing
TOP_UP_BELOW, LOW = 0.7, 0.4  # shares of a full battery


def planner(hospital: Hospital) -> None:
    """Aim for the least priority-weighted lateness, and then the least total turnaround."""
    robots = hospital.robots
    plans = [robot.stops for robot in robots]
    if all(plans) and len(hospital.waiting) > MOST_WEIGHED:
        return  # so far behind, it chooses only when a robot runs out of stops
    had = {s.request: n for n, stops in enumerate(plans) for s in stops if s.kind == "pickup"}
    if not _can_reassign_all(hospital, len(had), idle=not all(plans)):
        is_free = [not robot.load and robot.free_at == hospital.time for robot in robots]
        had = {request: n for request, n in had.items() if is_free[n]}
    quota = min(hospital.capacity or MOST_PICKUPS, MOST_PICKUPS)
    kept = [[s for s in stops if s.request and s.request not in had] for stops in plans]
    with_room = [
        n for n, stops in enumerate(kept) if sum(s.kind == "pickup" for s in stops) < quota
    ]
    if with_room and (requests := [*filter(None, had), *_shortlist(hospital, len(robots))]):
        routes = [PlannedRoute(hospital, robots[n], kept[n]) for n in with_room]
        owners = {request: with_room.index(n) for request, n in had.items()}
        if quota == 1:
            _match(hospital, routes, requests, owners)
        else:
            pending = len(hospital.waiting) + sum(s.kind == "pickup" for p in plans for s in p)
            backlog = min(max(0, pending / len(robots) - 1), MOST_PICKUPS)
            _insert(hospital, routes, requests, owners, quota, backlog)
        _give_orders(
            [r for r in routes if r.stops != [s for s in plans[r.robot.number] if s.request]]
        )
    idle = [robot for robot in robots if robot.free_at <= hospital.time and not robot.stops]
    if hospital.chargers:
        _top_up(hospital, idle)
    spread_out(hospital, idle)


def _can_reassign_all(hospital: Hospital, taken: int, idle: bool) -> bool:
    """Whether to take back every robot's requests. If not, only one that has just emptied does."""
    robots, waiting = len(hospital.robots), len(hospital.waiting)
    if hospital.capacity == 1:
        return taken * robots <= MOST_MATCHED
    return (taken + waiting) * robots <= (MOST_PAIRS if idle and waiting <= 1 else FEW_PAIRS)


def _shortlist(hospital: Hospital, robots: int) -> list[Request]:
    """The waiting requests that look best, judged by their own trips alone."""
    waiting = hospital.waiting
    most = 160 + 2 * robots if hospital.capacity == 1 else 12 + 2 * robots
    if len(waiting) <= most:
        return waiting
    if len(waiting) > MOST_WEIGHED:
        waiting = waiting[: MOST_WEIGHED // 2] + waiting[-MOST_WEIGHED // 2 :]
    trips = {r: hospital.travel_time(r.pickup, r.to) + r.loading + r.handover for r in waiting}
    usual = sum(trips.values()) / len(trips) + 1

    def promise(request: Request) -> float:
        time = trips[request] + usual / 2
        return _urgency(request, hospital.time + time, usual) / time

    return nlargest(most, waiting, key=promise)


def _match(
    hospital: Hospital,
    routes: list[PlannedRoute],
    requests: list[Request],
    had: dict[Request | None, int],
) -> None:
    """Give each robot that carries one item at a time its next request, at the least total cost."""
    travel = hospital.travel_time
    jobs = [travel(r.pickup, r.to) + r.loading + r.handover for r in requests]
    usual = 1.5 * sum(jobs) / len(jobs) + 1
    # Driving empty is time lost to all who wait, while a long trip has to be made some time.
    waste = min(0.7 * (len(requests) / len(routes)) ** 2, MOST_WASTE)
    pickups = dict.fromkeys(request.pickup for request in requests)
    empty = {place: [travel(route.end, place) for route in routes] for place in pickups}
    costs = []
    for request, job in zip(requests, jobs, strict=True):
        drives = empty[request.pickup]
        ends = [r.done_at(drive + job) for r, drive in zip(routes, drives, strict=True)]
        soonest = min(ends)
        pressure = _urgency(request, soonest - request.handover, usual) - 1
        costs.append(
            [
                end + waste * drive + pressure * (end - soonest - usual)
                if end < math.inf
                else NEVER
                for end, drive in zip(ends, drives, strict=True)
            ]
        )
        if request in had:
            costs[-1][had[request]] -= KEEP
    for row, column in cheapest_pairs(costs):
        if costs[row][column] < NEVER:
            routes[column].append(requests[row])


def _insert(
    hospital: Hospital,
    routes: list[PlannedRoute],
    requests: list[Request],
    had: dict[Request | None, int],
    quota: int,
    backlog: float,
) -> None:
    """Fit requests into the routes one by one, until each has its `quota` of pickups."""

    def offer(number: int, request: Request) -> Insertion:
        insertion = routes[number].best_insertion(request, backlog)
        if had.get(request) == number:
            return insertion._replace(total=insertion.total - KEEP)
        return insertion

    offers = {request: {n: offer(n, request) for n in range(len(routes))} for request in requests}
    best = {request: _best(offers[request]) for request in requests}
    times = [at.delivered - hospital.time for at, _ in best.values() if at is not NOWHERE]
    usual = sum(times) / len(times) + 1 if times else 1

    def promise(request: Request) -> float:
        insertion = best[request][0]
        return _urgency(request, insertion.delivered, usual) / (insertion.cost + 1)

    while best:
        request = max(best, key=promise)
        insertion, number = best.pop(request)
        if insertion.total == math.inf:
            return
        routes[number].insert(request, insertion)
        has_room = routes[number].pickups < quota
        if not has_room and all(route.pickups >= quota for route in routes):
            return
        for other, (cheapest, holder) in best.items():
            offers[other][number] = new = offer(number, other) if has_room else NOWHERE
            if holder == number or new.total < cheapest.total:
                best[other] = _best(offers[other])


def _best(offers: dict[int, Insertion]) -> tuple[Insertion, int]:
    return min(zip(offers.values(), offers, strict=True), default=(NOWHERE, 0))


def _urgency(request: Request, delivered: float, usual: float) -> float:
    """What a second's delay is likely to cost: the "apparent tardiness cost" of scheduling."""
    if request.deadline is None:
        return 1
    slack = max(0, request.deadline - delivered)
    return 1 + LATE * request.priority * math.exp(-slack / (LOOK_AHEAD * usual))


def _give_orders(routes: list[PlannedRoute]) -> None:
    """Every robot gives back its requests before any takes a new one."""
    for route in routes:
        route.robot.plan([stop for stop in route.robot.stops if stop in route.stops])
    for route in routes:
        robot = route.robot
        own = {stop.request for stop in robot.stops}
        for stop in route.stops:
            if stop.kind == "drop" and stop.request and stop.request not in own:
                robot.take(stop.request)
        stops = robot.stops  # a request with nothing to fetch has no pickup there
        robot.plan([stop for stop in route.stops if stop in stops])


def _top_up(hospital: Hospital, idle: list[Robot]) -> None:
    """Charge while there is nothing to do, but leave a robot free unless it is low too."""
    full = hospital.full_battery or 0
    for count, robot in enumerate(sorted(idle, key=lambda robot: robot.battery or 0), 1):
        if (robot.battery or 0) < full * (TOP_UP_BELOW if count < len(idle) else LOW):
            robot.charge()
