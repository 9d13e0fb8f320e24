"""The built-in controllers. They use `robot` and `map` just as a student's script does."""

from labrider.interfaces import Controller
from labrider.policies.controllers.fastest import fastest
from labrider.policies.controllers.flood import flood
from labrider.policies.controllers.sensor_free import sensor_free

BUILT_IN: dict[str, Controller] = {"flood": flood, "sensor-free": sensor_free, "fastest": fastest}
