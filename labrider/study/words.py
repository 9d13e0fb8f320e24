"""A study as sentences and tables, for the terminal, a CSV file and the report."""

import csv
import io
from collections.abc import Callable
from functools import partial

from labrider.study.figures import Estimate, Fleet, Study
from labrider.views.day_text import by_priority, length, percent, time_went
from labrider.views.terminal import spreadsheet_text
from labrider.views.theme import count

Table = tuple[list[str], list[list[str]]]

CSV_COLUMNS = ["robots", "priority", "requests", "on_time", "on_time_low", "on_time_high"]
CSV_COLUMNS += ["turnaround_mean", "turnaround_mean_low", "turnaround_mean_high", "turnaround_p95"]
CSV_COLUMNS += ["busy", "keeps_up", "bottleneck"]


def robots(number: int) -> str:
    return count(number, "robot")


def heading(study: Study) -> str:
    per_day = round(len(study.fleets[-1].all_days.priority) / study.days)
    days = (
        f"{study.days} days of about {per_day:,}" if study.days > 1 else f"one day of {per_day:,}"
    )
    return f"{days} requests, dispatched by {study.dispatcher}"


def answer(study: Study) -> str:
    """As in "4 robots deliver 96% on time; 3 deliver 81%."."""
    enough, target = study.enough, f"{100 * study.target:g}%"
    if enough is None:
        best = max(study.fleets, key=lambda fleet: (fleet.keeps_up, fleet.on_time().value))
        return f"No fleet that was tried reaches {target} on time. At best, {_does(study, best)}."
    smaller = study.fleets[: study.fleets.index(enough)]
    if not smaller:
        return f"{_does(study, enough)}."
    before = _does(study, smaller[-1]).replace(" on time", "").replace(" robots", "", 1)
    return f"{_does(study, enough)}; {before}."


def remarks(study: Study) -> list[str]:
    """What else a reader must know to trust the answer."""
    said, enough = [], study.enough
    if not study.has_deadlines:
        said.append('No request has a deadline, so any that is delivered is on time. Add "within".')
    if enough and (interval := enough.on_time().interval) and interval[0] < study.target:
        said.append(
            f"This is close: the true share may be as low as {percent(interval[0])}. "
            "More --days would settle it."
        )
    if slow := [fleet for fleet in study.fleets if any(trial.stopped for trial in fleet.trials)]:
        sizes = ", ".join(str(fleet.robots) for fleet in slow[:-1])
        said.append(
            f"With {sizes + ' or ' if sizes else ''}{robots(slow[-1].robots)}, requests were still "
            "open hours after the last was made. Those days were stopped, so their true "
            "turnaround is longer than is shown."
        )
    said += [
        f"With {robots(f.robots)}, a day failed. {f.failure}" for f in study.fleets if f.failure
    ]
    fleet = focus(study)
    said.append(f"With {robots(fleet.robots)}, t{time_went(fleet.all_days)[1:]}")
    return said


def focus(study: Study) -> Fleet:
    """The fleet that a reader cares about most."""
    return study.enough or study.fleets[-1]


def fleet_table(study: Study) -> Table:
    header = ["robots", "on time", "mean turnaround", "95% within", "busy", "bottleneck"]
    return header, [
        [
            str(fleet.robots),
            _with_interval(fleet.on_time(), percent),
            _with_interval(fleet.turnaround(), partial(length, like=fleet.turnaround().value)),
            length(fleet.slowest_twentieth()),
            f"{fleet.all_days.busy:.0%}",
            fleet.all_days.bottleneck + ("" if fleet.keeps_up else "; cannot keep up"),
        ]
        for fleet in study.fleets
    ]


def priority_table(study: Study) -> Table | None:
    """The share on time at each priority; None if there is only one."""
    names = [name for name, _ in by_priority(study.fleets[-1].all_days)]
    if len(names) < 2 or not study.has_deadlines:
        return None
    rows = []
    for fleet in study.fleets:
        days = fleet.all_days
        cells = {
            name: _with_interval(fleet.on_time(chosen & days.judged), percent)
            for name, chosen in by_priority(days)
            if (chosen & days.judged).any()
        }
        rows.append([str(fleet.robots), *(cells.get(name, "") for name in names)])
    return ["robots", *(f"on time at priority {name}" for name in names)], rows


def study_csv(study: Study) -> str:
    """A row for each fleet, and under it one for each priority. Times are in seconds."""
    text = io.StringIO()
    writer = csv.DictWriter(text, CSV_COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for fleet in study.figures()["fleets"]:
        for row in (fleet | {"priority": "all"}, *fleet["priorities"]):
            row |= {"robots": fleet["robots"], "priority": spreadsheet_text(row["priority"])}
            for name in ("on_time", "turnaround_mean"):
                row[f"{name}_low"], row[f"{name}_high"] = row[f"{name}_interval"] or ("", "")
            writer.writerow({k: round(v, 4) if type(v) is float else v for k, v in row.items()})
    return text.getvalue()


def _does(study: Study, fleet: Fleet) -> str:
    who, verb = robots(fleet.robots), "delivers" if fleet.robots == 1 else "deliver"
    if not fleet.keeps_up and fleet is not study.enough:
        return f"{who} cannot keep up"
    if not study.has_deadlines:
        return f"{who} {verb} in {length(fleet.turnaround().value)} on average"
    return f"{who} {verb} {percent(fleet.on_time().value)} on time"


def _with_interval(estimate: Estimate, show: Callable[[float], str]) -> str:
    if estimate.interval is None:
        return show(estimate.value)
    low, high = map(show, estimate.interval)
    unit = high.lstrip("0123456789.")
    return f"{show(estimate.value)} ({low.removesuffix(unit)} to {high})"
