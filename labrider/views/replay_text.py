"""What `labrider replay` prints for one moment, and for several runs."""

from collections.abc import Mapping

from labrider.interfaces.sensors import readings
from labrider.model import HEADINGS, Place, seconds
from labrider.record.record import Record, robot_name
from labrider.views import theme
from labrider.views.focus import Focus
from labrider.views.scene import words
from labrider.views.scene.fleet import FleetSceneBuilder
from labrider.views.scene.run import RunSceneBuilder
from labrider.views.scene.symbols import ROBOT
from labrider.views.scene.tracks import visit_at
from labrider.views.terminal import one_line, say, table
from labrider.views.text_map import text_map, text_values


def print_moment(record: Record, focus: Focus) -> None:
    (_print_robots if record.mission.is_fleet else _print_step)(record, focus)


def _print_step(record: Record, focus: Focus) -> None:
    builder = RunSceneBuilder(record)
    steps, step = builder.steps, int(builder.time_of(focus) or 0)
    actions = steps.actions_by(step)
    visit = visit_at(builder.visits, step)
    world, so_far = record.mission.site.floors[visit.floor], visit.times <= step
    trail = list(
        zip(visit.x[so_far].astype(int).tolist(), visit.y[so_far].astype(int).tolist(), strict=True)
    )
    here, heading = trail[-1], int(visit.angles[so_far][-1]) % 4
    values = builder.values[visit.floor].at(step, (world.width, world.height))
    when = f"action {actions:,} of {len(record.actions):,}, at {steps.clock(step):g} s"
    say(one_line(f"{record.mission.name}, driven by {record.script.name}: {when}"), "bold")
    marks = dict.fromkeys(trail, "*") | world.letter_on | {here: "@"}
    say(f"\n{text_map(world, marks)}\n@ the robot, * its trail")
    if values.any():
        say(f"\nTile values:\n{text_values(values, here)}")

    sensed = readings(values, here, heading).items()
    sensors = ", ".join(f"{name} {theme.in_full(value)}" for name, value in sensed)
    say(f"\nThe robot stands on {here} facing {HEADINGS[heading]}. Sensors: {sensors}.")
    say(f"Next: {steps.narrate(step + 1)}" if step < steps.last else steps.narrate(step))
    file, line = steps.location(min(step + 1, steps.last))
    if step < steps.last and (source := record.script.text_of(line, file).strip()):
        say(f"    {record.script.place(line, file) if file else f'line {line}'}: {source}")


def _print_robots(record: Record, focus: Focus) -> None:
    """Where each robot is at a time, and what it is doing."""
    builder, mission, rows = FleetSceneBuilder(record), record.mission, []
    time = builder.time_of(focus) or 0
    for robot, visits in enumerate(builder.visits):
        visit = visit_at(visits, time)
        ((x, y, _),) = visit.marker(ROBOT).poses(time).tolist()
        spans = (span for span in record.activities(robot) if time < seconds(span.ended))
        place = mission.site.label(Place(visit.floor, (round(x), round(y))))
        rows.append((robot_name(robot), place, next((span.activity for span in spans), "idle")))
    say(one_line(f"{words.title(record)}, at {builder.status(time)}"), "bold")
    say(f"\n{table(('robot', 'place', 'activity'), rows, left=3)}")


def print_comparison(records: Mapping[str, Record]) -> None:
    columns = "outcome", "delivered", "late", "moves", "turns"
    summaries = {name: record.summary() for name, record in records.items()}
    rows = [
        (name, *(summary[column] for column in columns), f"{summary['time']:.2f}")
        for name, summary in summaries.items()
    ]
    first = next(iter(summaries.values()))
    if first["best_time"] is not None:
        rows.append(("best", "", "", "", first["best_moves"], "", f"{first['best_time']:.2f}"))
    say(one_line(f"{first['mission']}: {len(records)} runs"), "bold")
    say(f"\n{table(('run', *columns, 'seconds'), rows, left=2)}")
