from pathlib import Path

import pytest
from drawn import drag, on_a_screen, pixel_of, press
from PIL import Image

import labrider
from labrider.cli import main
from labrider.views.plots import editor
from labrider.views.plots.sheet import new_figure

WORLD = """# For week 2.
name: "Ward #3"
tile: 0.5  # measured
origin: [4, -2, 0]
grid: |
  #####
  #A.B#
  #...#
stations: {Pédiatrie: B, Store: [1, 0]}
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("labrider.planning.engine.mode", "auto")


@pytest.fixture
def edit(monkeypatch):
    """Runs the command. In place of a person, a list of tiles to click and keys to press."""

    def edit(words, *doings):
        figure = new_figure()

        def use(block):
            for doing in doings:
                if isinstance(doing, str):
                    press(figure, doing)
                elif isinstance(doing, BaseException):
                    raise doing
                else:
                    drag(figure, pixel_of(figure.axes[0], world, *doing))

        def open_window(title):
            return figure

        real = editor.Editor

        def remember(figure, draft, save):
            nonlocal world
            world = draft.world
            return real(figure, draft, save)

        world = None
        with monkeypatch.context() as patch:
            patch.setattr(editor, "open_window", open_window)
            patch.setattr(editor, "Editor", remember)
            patch.setattr(editor.pyplot, "show", use)
            return main(["edit", *words.split()])

    return edit


def files():
    return sorted(path.name for path in Path().iterdir())


def test_saving_changes_only_what_was_edited(edit):
    Path("ward.yaml").write_text(WORLD, encoding="utf-8")
    before = labrider.load_world("ward.yaml")
    assert edit("ward.yaml", (2, 1), "ctrl+s") == 0
    after = labrider.load_world("ward.yaml")
    assert after.rows == ("#####", "#A#B#", "#...#")
    for field in "name", "tile", "origin", "stations":
        assert getattr(after, field) == getattr(before, field)
    assert Path("ward.yaml").read_text("utf-8").startswith("# For week 2.\n# measured\nname")
    assert files() == ["ward.yaml"]


@pytest.mark.parametrize(("ending", "status"), [([], 0), ([KeyboardInterrupt()], 130)])
def test_closing_keeps_unsaved_work_and_says_where(edit, capsys, ending, status):
    Path("ward.yaml").write_text(WORLD, encoding="utf-8")
    Path("ward-unsaved.yaml").write_text("earlier")
    assert edit("ward.yaml", (2, 1), *ending) == status
    assert "Wrote ward-unsaved-2.yaml" in capsys.readouterr().out
    assert labrider.load_world("ward-unsaved-2.yaml").walls[2, 1]
    assert Path("ward.yaml").read_text("utf-8") == WORLD
    assert Path("ward-unsaved.yaml").read_text() == "earlier"


def test_closing_with_nothing_changed_writes_nothing(edit):
    assert edit("clinic", (2, 7), "ctrl+z") == 0
    assert files() == []


def test_a_bundled_world_or_a_ros_map_is_saved_as_a_new_file(edit):
    edit("clinic", (2, 7), "ctrl+s")
    assert labrider.load_world("clinic.yaml").walls[2, 7]
    assert not labrider.load_world("clinic").walls[2, 7]
    ros = "image: a.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
    Path("a.yaml").write_text(ros := ros + "occupied_thresh: 0.65\nfree_thresh: 0.2\n")
    Image.new("L", (4, 3), 255).save("a.png")
    edit("a.yaml", (1, 1), "ctrl+s")
    assert labrider.load_world("a-2.yaml").rows == ("....", ".#..", "....")
    assert edit("a.yaml --out a.yaml") == 2
    assert Path("a.yaml").read_text() == ros


def test_a_new_world_has_the_size_that_was_asked_for(edit):
    assert edit("new.yaml --size 20x7", "ctrl+s") == 0
    world = labrider.load_world("new.yaml")
    assert (world.width, world.height, list(world.letters)) == (20, 7, ["A", "B"])


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("clinik", 'Did you mean "clinic"'),
        ("clinic --size 9x9", "for a new world"),
        ("--size 2x2", "at least"),
        ("--size 99999x99999", "The most is"),
        ("--out world.txt", ".yaml"),
        ("--out nowhere/world.yaml", "no folder"),
        ("clinic", "no display"),
    ],
)
def test_bad_input_is_explained(words, problem, capsys):
    editor.pyplot.switch_backend("agg")
    assert main(["edit", *words.split()]) == 2
    assert problem in capsys.readouterr().err
    assert files() == []


@pytest.mark.slow
def test_a_real_window_draws_and_saves(tmp_path):
    with on_a_screen("edit", "room.yaml", cwd=tmp_path) as (process, xdotool):
        xdotool("mousemove 330 200 mousedown 1 mousemove 330 400 sleep 1 mouseup 1 key ctrl+s q")
        printed = process.communicate(timeout=120)[0]
    assert (process.returncode, printed.splitlines()[-1]) == (0, "Wrote room.yaml")
    assert 3 <= labrider.load_world("room.yaml").walls[1:-1, 1:-1].sum(axis=1).max() <= 7
