import random

import pytest
from drawn import click_button, colour_at, drag, pixel_of, pixels, press

from labrider.errors import FileError
from labrider.model import World
from labrider.views import theme
from labrider.views.draft import Draft
from labrider.views.plots.editor import Editor
from labrider.views.plots.sheet import new_figure, styled

pytestmark = pytest.mark.filterwarnings("error")

ROOM = World((".......", ".......", "A.....B", ".......", "......."), "Room", {"Ward": (6, 2)})


class User:
    def __init__(self, world=ROOM, save=str):
        self.figure = new_figure()
        self.editor = Editor(self.figure, Draft(world), save)
        self.ax = self.figure.axes[0]

    def drag(self, *tiles, button=1):
        drag(self.figure, *(pixel_of(self.ax, ROOM, *tile) for tile in tiles), button=button)

    def choose(self, *labels):
        for label in labels:
            click_button(self.editor.buttons[label])

    @property
    def world(self):
        return self.editor.draft.world

    @property
    def status(self):
        return self.editor.status.get_text()


@pytest.fixture
def user():
    with styled():
        yield User()


def test_the_route_follows_a_wall_that_is_drawn_in_one_quick_stroke(user):
    assert user.status == "astar: cost 6, 6 moves, 7 explored"
    user.drag((3, 4), (3, 1))
    assert user.world.rows == ("...#...", "...#...", "A..#..B", "...#...", ".......")
    assert user.status.startswith("astar: cost 10, 10 moves")
    assert colour_at(user.ax, ROOM, 3, 3) == theme.WALL
    assert colour_at(user.ax, ROOM, 3, 0) == theme.ROUTE
    user.drag((3, 0), (3, -9))
    assert "no route" in user.status


def test_each_way_of_erasing(user):
    user.drag((0, 4), (6, 4))
    user.drag((0, 4), (1, 4), button=3)
    user.drag((3, 4))
    user.choose("Erase")
    user.drag((5, 4))
    assert user.world.rows[0] == "..#.#.#"


def test_slow_tiles_and_doors(user):
    press(user.figure, "5")
    user.drag((2, 0), (2, 4))
    user.choose("Door")
    user.drag((4, 2))
    assert user.world.rows[2] == "A.5.+.B"
    assert user.status.startswith("astar: cost 10, 6 moves")


def test_a_station_is_dragged_with_its_name_and_harms_nothing(user):
    user.drag((4, 2))
    user.drag((6, 2), (5, 2), (4, 2), (3, 2), (0, 2))
    assert user.world.rows[2] == "A..B#.."
    assert user.world.stations == {"Ward": (3, 2)}
    assert "3 moves" in user.status
    user.drag((1, 2), (0, 2))
    assert user.world.rows[2] == "A#.B#.."


def test_stations_are_added_chosen_as_ends_and_removed(user):
    user.choose("Station")
    user.drag((1, 3))
    user.choose("Goal")
    user.drag((1, 3))
    assert (user.world.letters["C"], user.editor.draft.state[1:]) == ((1, 3), ((0, 2), (1, 3)))
    user.drag((0, 2))
    assert user.editor.draft.state[1:] == ((1, 3), (0, 2))
    user.drag((0, 2), button=3)
    assert user.editor.draft.state[1:] == ((1, 3), (6, 2))
    user.drag((6, 2), button=3)
    assert (user.world.stations, list(user.world.letters)) == ({}, ["C"])
    assert user.status.startswith("Add two stations")
    user.drag((3, 3))
    assert "2 moves" in user.status


def test_the_algorithm_and_diagonals_are_chosen(user):
    user.drag((6, 2), (4, 0))
    user.choose("jps")
    assert user.status.startswith("jps needs diagonal moves")
    user.choose("Diagonals")
    assert user.status.startswith("jps: cost 4.83, 4 moves")


@pytest.mark.slow
def test_undo_and_redo_retrace_every_stroke(user):
    rng, first_picture = random.Random(1), pixels(user.figure)
    states = [user.editor.draft.state]
    for tool in "wsnftde":
        press(user.figure, tool)
        for _ in range(2):
            user.drag(*((rng.randrange(7), rng.randrange(5)) for _ in range(2)))
            states += [user.editor.draft.state] * (user.editor.draft.state != states[-1])
    assert len(states) > 8
    press(user.figure, "w")
    for state in reversed(states):
        assert user.editor.draft.state == state
        press(user.figure, "ctrl+z")
    assert (pixels(user.figure) == first_picture).all()
    press(user.figure, *["ctrl+y"] * len(states))
    assert user.editor.draft.state == states[-1]


def test_a_save_that_fails_says_so_and_leaves_the_work_unsaved():
    def full_disk(world):
        raise FileError("room.yaml", "cannot write it: No space left on device.")

    with styled():
        user = User(save=full_disk)
        user.drag((3, 3))
        user.choose("Save")
    assert "No space left" in user.editor.note.get_text()
    assert user.status.endswith("(not saved yet)")
