import pytest

from labrider.classroom.rubric import read_rubric
from labrider.errors import FileError


def read(tmp_path, text):
    (tmp_path / "rubric.yaml").write_bytes(text.encode())
    return read_rubric(tmp_path / "rubric.yaml")


def test_a_rubric_as_people_type_it(tmp_path):
    text = "\ufeffMark by: Time \r\nSensor-Free: Yes\r\n\r\nWeights:\r\n  Route: 50%\r\n"
    text += "  deliveries: 49.5\r\n  checkpoints: .5\r\n"
    weights = {"checkpoints": 0.5, "deliveries": 49.5, "route": 50}
    exercise = read(tmp_path, text).exercise
    assert exercise.options == {"mark_by": "time", "sensor_free": True}
    assert {name: part.points for name, part in exercise.marks.items()} == weights


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("exercise: lesson\nmarkby: time", 2, 'Did you mean "mark_by"'),
        ("mark_by: speed", 1, "moves, time"),
        ("exercise: astar\nsensor_free: true", 2, '"astar" has no "sensor_free"'),
        ("script: robot", 1, ".py file"),
        ("weights: 3", 1, "parts and numbers"),
        ("weights:\n  deliveries: 1\n  rout: 1", 3, 'Did you mean "route"'),
        ("weights:\n  deliveries: 1\n  route: 1", 1, "checkpoints too"),
        ("weights:\n  route: -1", 2, "from 0 up"),
        ("weights:\n  route: nan", 2, "from 0 up"),
        ("weights:\n  route:", 2, "from 0 up"),
        ("weights: {checkpoints: 0, deliveries: 0, route: 0}", 1, "above 0"),
        ("version: 2", 1, "Upgrade"),
    ],
)
def test_a_bad_rubric_names_its_line(tmp_path, text, line, said):
    with pytest.raises(FileError, match=said) as raised:
        read(tmp_path, text)
    assert raised.value.line == line
