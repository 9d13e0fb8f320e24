# Run the fleet: finish the function below.
#   labrider run rushes --dispatcher FILE     runs it
#   labrider check dispatch FILE              tries it
#
# hospital.time  .robots  .waiting  .full_battery
# hospital.travel_time(a, b)
# request.pickup  .to  .ready  .deadline
# robot.place  .battery  .load  .stops
# robot.take(request)  .charge()  .plan(stops)


def dispatch(hospital):
    """Called at the start, and whenever a request is
    ready or a stop is served. It gives its orders.
    """
    # 1. Give the oldest request to a robot with no stops.
    # 2. Charge when there is nothing to do.
    # 3. Choose the nearest request.
    # 4. Count its deadline too.
    # 5. Carry two items at once.
    return
