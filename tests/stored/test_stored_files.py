"""Files that a release has written must open whole in every later one."""

import json
import random
from pathlib import Path

import pytest

import labrider
from labrider.record.record import read_record
from labrider.views.page import run_page
from labrider.views.run_text import print_run

V1 = Path(__file__).parent / "v1"
RUN = (V1 / "run.json").read_bytes()


def test_version_1_opens_whole():
    run = labrider.load_run(V1 / "run.json")
    assert json.loads(run.record.to_json())["events"] == json.loads(RUN)["events"]
    assert labrider.load_mission(V1 / "mission.yaml") == run.record.mission
    assert labrider.load_world(V1 / "world.yaml") == run.record.mission.world
    then = json.loads((V1 / "summary.json").read_bytes())
    assert then.items() <= json.loads(json.dumps(run.record.summary())).items()


def test_the_stored_run_has_every_kind_of_event():
    kinds = {event[0] for event in json.loads(RUN)["events"]}
    assert kinds == {"action", "write", "fill", "print", "served", "people", "shut", "belief"}


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (RUN.replace(b'"version":1', b'"version":2'), "Upgrade LabRider"),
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
