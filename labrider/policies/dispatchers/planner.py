"""The default dispatcher: the least priority-weighted lateness, then the least total turnaround.

At each call it takes back the requests that are not yet picked up, and shares them out again.
Robots that carry one item are matched with requests all at once. For the others, the request with
the most urgency for the least cost goes first, into the route where it fits best.
"""

import math
from heapq import nlargest

from labrider.interfaces.hospital import Hospital, Request, Robot
from labrider.planning.assignment import cheapest_pairs
from labrider.policies.dispatchers.routes import LATE, NOWHERE, Insertion, Route

MOST_PICKUPS = 4  # planned ahead for one robot
MOST_PAIRS = 1_500  # of a robot and a request; with more than that, earlier choices stand
MOST_MATCHED = 6_000  # the same, for robots that carry one item at a time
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
    had = {s.request: n for n, stops in enumerate(plans) for s in stops if s.kind == "pickup"}
    if hospital.capacity == 1:
        share_out, is_large = _match, len(had) * len(robots) > MOST_MATCHED
    else:
        share_out, is_large = _insert, (len(had) + len(hospital.waiting)) * len(robots) > MOST_PAIRS
    if is_large:
        had = {}
    if requests := [*filter(None, had), *_shortlist(hospital, len(robots))]:
        routes = [
            Route(hospital, robot, [s for s in stops if s.request and s.request not in had])
            for robot, stops in zip(robots, plans, strict=True)
        ]
        share_out(hospital, routes, requests, had)
        changed = [
            route
            for route, stops in zip(routes, plans, strict=True)
            if route.stops != [s for s in stops if s.request]
        ]
        _give_orders(changed)
    if hospital.chargers:
        _top_up(hospital, [r for r in robots if not r.stops and r.free_at <= hospital.time])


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
    hospital: Hospital, routes: list[Route], requests: list[Request], had: dict[Request | None, int]
) -> None:
    """Give each robot that carries one item at a time its next request, at the least total cost."""
    routes = [route for route in routes if not route.pickups]
    if not routes:
        return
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
    hospital: Hospital, routes: list[Route], requests: list[Request], had: dict[Request | None, int]
) -> None:
    quota = min(hospital.capacity or MOST_PICKUPS, MOST_PICKUPS)
    quota = max(quota, 2) if had else quota
    backlog = min(
        max(0, len(had) + len(hospital.waiting) - len(routes)) / len(routes), MOST_PICKUPS
    )
    with_room = [n for n, route in enumerate(routes) if route.pickups < quota]

    def offer(number: int, request: Request) -> Insertion:
        insertion = routes[number].best_insertion(request, backlog)
        if had.get(request) == number:
            return insertion._replace(total=insertion.total - KEEP)
        return insertion

    offers = {request: {n: offer(n, request) for n in with_room} for request in requests}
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


def _give_orders(routes: list[Route]) -> None:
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
