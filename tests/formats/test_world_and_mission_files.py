import json
import random
from textwrap import dedent

import pytest
import yaml
from support import ROOT

from labrider import LabRiderError, load_mission, load_world
from labrider.formats.bundled import bundled
from labrider.formats.generated_mission import generated_mission_to_yaml
from labrider.formats.schema import json_schema
from labrider.formats.world_file import world_to_yaml
from labrider.generator import hospital_mission
from labrider.model import World

WORLD = """\
name: Ward
grid: |
  #####
  #A.B#
  #2#C#
  #####
stations:
  Pharmacy: A
  Bed 2: [3, 2]
"""
MISSION = """\
name: Round
world: w.yaml
start: Pharmacy
heading: north
deliveries:
  - Bed 2
  - {to: C, deadline: 90}
"""


@pytest.fixture
def load(tmp_path):
    def load(world=WORLD, mission=MISSION):
        (tmp_path / "w.yaml").write_bytes(world if isinstance(world, bytes) else world.encode())
        (tmp_path / "m.yaml").write_bytes(mission.encode())
        return load_mission(tmp_path / "m.yaml")

    return load


def test_north_is_at_the_top_and_x_comes_first(load):
    mission = load()
    assert (mission.start, mission.heading, mission.world.cost[1, 1]) == ((1, 2), 1, 2)
    assert [delivery.to.tile for delivery in mission.requests] == [(3, 2), (3, 1)]


GRID = "grid: |\n  #####\n  #A.B#\n  #2#C#\n  #####\n"
HABITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "no last newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "document marker": lambda text: f"---\n{text}",
    "capital keys": lambda text: text.replace("grid", "Grid").replace("deadline", "DEADLINE"),
    "capital heading": lambda text: text.replace("north", "North"),
    "small station": lambda text: text.replace("start: Pharmacy", "start: pharmacy"),
    "small letter": lambda text: text.replace("to: C", "to: c"),
    "spaced tiles": lambda text: text.replace("#A.B#", "# A . B #").replace("#####", "# # # # #"),
    "quoted rows": lambda text: text.replace(GRID, "grid: ['#####', '#A.B#', '#2#C#', '#####']\n"),
    "tile in round brackets": lambda text: text.replace("[3, 2]", "(3, 2)"),
    "backslash": lambda text: text.replace("w.yaml", ".\\w.yaml"),
}


@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
def test_files_as_people_type_them_give_the_clean_result(load, habit):
    assert (habit(WORLD), habit(MISSION)) != (WORLD, MISSION)
    assert load(habit(WORLD), habit(MISSION)) == load()


@pytest.mark.parametrize("name", ["101", "No", "Pédiatrie", "1.10", "null?", "1:30", "007"])
def test_any_text_can_name_a_station(load, name):
    mission = load(WORLD.replace("Pharmacy", name), MISSION.replace("Pharmacy", name))
    assert mission.world.stations[name] == mission.start == (1, 2)


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "words"),
    [
        ("w", "stations:", "statons:", 7, 'Did you mean "stations"'),
        ("w", "stations:", "name: Twice\nstations:", 7, "already on line 1"),
        ("w", "#2#C#", "#2#C", 5, "4 tiles"),
        ("w", "#2#C#", "#A#C#", 5, '"A" is already on line 4'),
        ("w", "#2#C#", "#?#C#", 5, '"?" is not a tile'),
        ("w", GRID, "grid:\n  - #####\n  - #A.B#\n", 3, "starts a comment"),
        ("w", GRID, "grid:\n  #####\n  #A.B#\n", 2, "grid: |"),
        ("w", "  #####\nstations", "#####\nstations", 6, "as a comment"),
        ("w", "[3, 2]", "[0, 0]", 9, "in the wall"),
        ("w", "[3, 2]", "[5, 2]", 9, "outside the map"),
        ("w", "  Pharmacy", "\tPharmacy", 8, "not tabs"),
        ("w", "name: Ward", "```yaml", 1, "Delete the lines"),
        ("w", "name: Ward", "version: 2", 1, "Upgrade LabRider"),
        ("w", "name: Ward", "tile: 0,5", 1, "point for decimals"),
        ("m", "Pharmacy", "Pharmcy", 3, 'Did you mean "Pharmacy"'),
        ("m", "Pharmacy", "[0, 0]", 3, "is a wall"),
        ("m", "w.yaml", "missing.yaml", 2, "no world file"),
        ("m", "w.yaml", "m.yaml", 5, "this is a mission"),
        ("m", "north", "up", 4, "east, north, south, west"),
        ("m", "90", "1:30", 7, "write 90"),
        ("m", "90", "-1", 7, "at least 0"),
        ("m", "90", "nan", 7, "deadline"),
        ("m", "deadline", "dedline", 7, 'Did you mean "deadline"'),
        ("m", "start: Pharmacy\n", "", 1, 'needs a "start"'),
        ("m", "name: Round", "version: 2\nteleport: yes", 1, "Upgrade LabRider"),
        ("m", "name: Round", "closures: [{at: A, from: 5, until: 5}]", 1, "later than"),
        ("m", "name: Round", "name: " + "[" * 50, 1, "nested more than 16"),
        ("m", "  - Bed 2\n", "  - A\n" * 1000, 5, "at most 1,000"),
        ("m", "name: Round", "people:\n" + "- {route: [A]}\n" * 201, 1, "at most 200"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_file_line_and_fix(load, file, old, new, line, words):
    texts = {"w": WORLD, "m": MISSION}
    with pytest.raises(LabRiderError) as caught:
        load(*(texts | {file: texts[file].replace(old, new)}).values())
    assert f"{file}.yaml, line {line}: " in str(caught.value)
    assert words in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(load, encoding):
    with pytest.raises(LabRiderError, match="Save the file as UTF-8"):
        load(WORLD.replace("Ward", "Pédiatrie").encode(encoding))


def test_a_file_past_a_limit_is_refused_before_it_is_parsed(load, tmp_path):
    with pytest.raises(LabRiderError, match="1,000,000 lines"):
        load(WORLD + "\n" * 1_000_000)
    with (tmp_path / "w.yaml").open("wb") as file:
        file.truncate(160_000_001)
    with pytest.raises(LabRiderError, match="160 MB"):
        load_world(tmp_path / "w.yaml")


def test_aliases_cannot_multiply_without_bound(load):
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    with pytest.raises(LabRiderError, match="aliases stand for more than 100,000"):
        load(mission="\n".join(["k0: &k0 x", *levels]))


def test_damaged_files_give_a_mission_or_our_own_error(load):
    dice, opened = random.Random(0), 0
    full = MISSION + dedent("""\
        robot: {forward: 1, radius: 0.25, sensor_range: 3}
        closures: [{at: {metres: [2.5, 2.5]}, size: [1, 2], from: 1, until: 9}]
        people: [{route: [A, B], pace: 2}]
        battery: {capacity: 60, chargers: [A]}
    """)
    pieces = [*"[]{}:,-#&*!|>'\"\n\t \0é", "1e999", "-1", "null", "9" * 30, "<<: ", "&a ", "*a", ""]
    for _ in range(1000):
        texts = [WORLD, full]
        which = dice.randrange(2)
        at = dice.randrange(len(texts[which]))
        texts[which] = (
            texts[which][:at] + dice.choice(pieces) + texts[which][at + dice.randrange(3) :]
        )
        try:
            opened += bool(load(*texts))
        except LabRiderError as error:
            assert ".yaml" in str(error)
    assert 0 < opened < 1000


@pytest.mark.parametrize("name", ["No", "null", "a: b", "#1", "Pédiatrie", "1.5", 'say "x"', "🚑"])
def test_a_written_world_reads_back_the_same(tmp_path, name):
    world = World(("A.+", "#2."), name, {name: (0, 1), "Far": (2, 0)}, 0.05, (-1.5, 1e-7, 0.25))
    (tmp_path / "w.yaml").write_text(world_to_yaml(world), encoding="utf-8")
    assert load_world(tmp_path / "w.yaml") == world


def test_a_generated_mission_reads_back_the_same(load):
    mission = hospital_mission(3, (40, 25), doors=True, closures=4, people=3)
    assert load(mission=generated_mission_to_yaml(mission)) == mission


def keys_in(schema):
    """Each key and its default. How the rest is spelt depends on the version of msgspec."""
    return {
        (name, key): about.get("default")
        for name, part in schema["definitions"].items()
        for key, about in part["properties"].items()
    }


@pytest.mark.parametrize("kind", ["world", "mission"])
def test_the_shipped_schemas_are_current_and_fit_the_bundled_files(kind):
    jsonschema = pytest.importorskip("jsonschema", exc_type=ImportError)  # it fails under Wine
    schema = json.loads((ROOT / "schemas" / f"{kind}.schema.json").read_bytes())
    assert keys_in(schema) == keys_in(json.loads(json_schema(kind))), f"labrider new {kind}-schema"
    for file in [*bundled(f"{kind}s").values(), ROOT / "labrider" / "starters" / f"{kind}.yaml"]:
        if "image" not in (data := yaml.safe_load(file.read_bytes())):
            jsonschema.validate(data, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"colour": "red"}, schema)
