"""Files that a release has written must open whole in every later one."""

import base64
import json
import random
from pathlib import Path

import pytest

import labrider
from labrider.record.run_file import read_record, record_to_json
from labrider.views.page import run_page
from labrider.views.run_text import print_run

V1 = Path(__file__).parent / "v1"
RUN = (V1 / "run.json").read_bytes()


def test_version_1_opens_whole():
    run = labrider.load_run(V1 / "run.json")
    assert labrider.load_mission(V1 / "mission.yaml") == run.record.mission
    assert labrider.load_world(V1 / "world.yaml") == run.record.mission.world
    then = json.loads((V1 / "summary.json").read_bytes())
    assert then.items() <= json.loads(json.dumps(run.record.summary())).items()


def test_version_1_keeps_the_meaning_of_every_event(tmp_path):
    old, record = json.loads(RUN), labrider.load_run(V1 / "run.json").record
    meanings = {
        "action": lambda e: [
            e.kind,
            e.line,
            e.x,
            e.y,
            e.heading,
            e.ended,
            e.battery,
            e.result,
            e.waited,
        ],
        "write": lambda e: [e.x, e.y, e.value, e.line],
        "fill": lambda e: [e.dtype, base64.b64encode(e.data).decode(), e.line],
        "print": lambda e: [e.text, e.line],
        "served": lambda e: [record.stops.index(e.stop), e.arrived, e.left, e.battery],
        "people": lambda e: [e.moved],
        "shut": lambda e: [e.closures],
        "belief": lambda e: [e.closures, e.people, [door.tile for door in e.doors_cleared]],
    }
    named = [(type(event).__name__.lower(), event) for event in record.events]
    now = [[name, *meanings[name](event)] for name, event in named if name != "taken"]
    assert json.loads(json.dumps(now)) == old["events"]
    stops = [(stop.kind, list(stop.tile), stop.request) for stop in record.stops]
    assert stops == [tuple(stop.values()) for stop in old["itinerary"]["stops"]]
    assert record.script.source == old["script"]["source"]
    (tmp_path / "again.json").write_bytes(record_to_json(record))
    assert read_record(tmp_path / "again.json") == record


def test_the_stored_run_has_every_kind_of_event():
    kinds = {event[0] for event in json.loads(RUN)["events"]}
    assert kinds == {"action", "write", "fill", "print", "served", "people", "shut", "belief"}


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (RUN.replace(b'"version":1', b'"version":3'), "Upgrade LabRider"),
        (RUN.replace(b'off\\n",3', b'off\\n",' + b"9" * 20), "it was changed"),
        (RUN[:2000], "cut off"),
        (b"", "cut off"),
        (b"[" * 100_000, "not a run"),
        (b'{"outcome": "completed"}', "--out run.json"),
    ],
    ids=["newer", "a huge line", "half", "empty", "nested", "a summary"],
)
def test_a_run_that_cannot_open_says_why(tmp_path, data, problem):
    (tmp_path / "run.json").write_bytes(data)
    with pytest.raises(labrider.LabRiderError, match=problem):
        labrider.load_run(tmp_path / "run.json")


def test_a_damaged_run_is_shown_or_gives_our_own_error(tmp_path):
    dice, shown = random.Random(0), 0
    digits = [at for at, byte in enumerate(RUN) if chr(byte).isdigit()]
    for _ in range(400):
        at = dice.choice(digits)
        piece = dice.choice([b"", b"-1", b"0", b"7", b"99999999999999999999", b"1.5", b"null"])
        (tmp_path / "run.json").write_bytes(RUN[:at] + piece + RUN[at + 1 :])
        try:
            print_run(record := read_record(tmp_path / "run.json"))
            run_page(record)
            shown += 1
        except labrider.LabRiderError:
            pass
    assert 0 < shown < 400
