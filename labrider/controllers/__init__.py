"""The built-in controllers. They use `robot` and `map` just as a student's script does."""

from labrider.controllers.fastest import fastest
from labrider.controllers.flood import flood
from labrider.controllers.sensor_free import sensor_free
from labrider.driver import Controller

BUILT_IN: dict[str, Controller] = {"flood": flood, "sensor-free": sensor_free, "fastest": fastest}
