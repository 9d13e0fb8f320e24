"""How the built-in controllers get past someone who stands in their way."""

import pytest

import labrider
from labrider.policies.controllers import BUILT_IN

STANDING = "deliveries: [B]\npeople: [{route: [[1, 0]]}]\n"


@pytest.mark.parametrize("controller", BUILT_IN)
def test_they_go_round_a_person_unless_they_have_a_battery(mission_from, controller):
    free = labrider.run(mission_from(".... A..B", STANDING), controller)
    assert (free.outcome, free.moves) == ("completed", 5)
    saving = labrider.run(
        mission_from(".... A..B", STANDING + "battery: {capacity: 3}"), controller
    )
    assert (saving.outcome, saving.moves) == ("completed", 3)


@pytest.mark.parametrize("controller", BUILT_IN)
def test_a_person_stands_aside_after_the_robot_has_waited_two_seconds(mission_from, controller):
    run = labrider.run(mission_from("A..B", STANDING), controller)
    assert (run.outcome, run.time) == ("completed", 2 + 3)
