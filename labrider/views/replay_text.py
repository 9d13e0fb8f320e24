"""What `labrider replay` prints for one moment, and for several runs."""

from collections.abc import Mapping

from labrider.interfaces.sensors import readings
from labrider.model import HEADINGS, seconds
from labrider.record.record import Record
from labrider.views import theme
from labrider.views.fold import fold
from labrider.views.terminal import one_line, say, table
from labrider.views.text_map import text_map, text_values


def print_moment(record: Record, actions: int) -> None:
    scene, world = fold(record), record.mission.world
    step = scene.after_actions(actions)
    pose, values = scene.moment(step).pose, scene.values(step)
    here = pose.x, pose.y
    when = f"action {actions:,} of {len(record.actions):,}, at {seconds(pose.time):g} s"
    say(one_line(f"{record.mission.name}, driven by {record.script.name}: {when}"), "bold")
    trail = dict.fromkeys(scene.path[: pose.moves], "*")
    trail |= world.letter_on
    say(f"\n{text_map(world, trail | {here: '@'})}\n@ the robot, * its trail")
    if values.any():
        say(f"\nTile values:\n{text_values(values, here)}")

    sensed = readings(values, here, pose.heading).items()
    sensors = ", ".join(f"{name} {theme.number(value)}" for name, value in sensed)
    say(f"\nThe robot stands on {here} facing {HEADINGS[pose.heading]}. Sensors: {sensors}.")
    say(f"Next: {scene.narrate(step + 1)}" if step < scene.last else scene.narrate(step))
    if step < scene.last and (source := record.script.text_of(scene.steps[step + 1].line).strip()):
        say(f"    line {scene.steps[step + 1].line}: {source}")


def print_comparison(records: Mapping[str, Record]) -> None:
    columns = "outcome", "delivered", "late", "moves", "turns"
    summaries = {name: record.summary() for name, record in records.items()}
    rows = [
        (name, *(summary[column] for column in columns), f"{summary['time']:.1f}")
        for name, summary in summaries.items()
    ]
    first = next(iter(summaries.values()))
    if first["best_time"] is not None:
        rows.append(("best", "", "", "", first["best_moves"], "", f"{first['best_time']:.1f}"))
    say(one_line(f"{first['mission']}: {len(records)} runs"), "bold")
    say(f"\n{table(('run', *columns, 'seconds'), rows, left=2)}")
