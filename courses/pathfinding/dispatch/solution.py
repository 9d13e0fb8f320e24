"""Take what is near and pressing, share trips, and charge in the lulls."""


def dispatch(hospital):
    for robot in hospital.robots:
        if robot.stops:
            continue
        if hospital.waiting:
            first = min(hospital.waiting, key=lambda request: cost(hospital, robot, request))
            robot.take(first)
            share_the_trip(hospital, robot, first)
        elif robot.battery < 0.8 * hospital.full_battery:
            robot.charge()


def cost(hospital, robot, request):
    time_left = request.deadline - hospital.time
    return hospital.travel_time(robot.place, request.pickup) + 0.1 * time_left


def share_the_trip(hospital, robot, first):
    if hospital.waiting:
        second = max(hospital.waiting, key=lambda request: saving(hospital, first, request))
        if saving(hospital, first, second) >= 0:
            robot.take(second)
            pickup_1, drop_1, pickup_2, drop_2 = robot.stops
            robot.plan([pickup_1, pickup_2, drop_1, drop_2])


def saving(hospital, a, b):
    time = hospital.travel_time
    apart = time(a.pickup, a.to) + time(b.pickup, b.to)
    together = time(a.pickup, b.pickup) + time(b.pickup, a.to) + time(a.to, b.to)
    return apart - together
