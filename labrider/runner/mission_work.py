"""The script's side of a mission: it drives a simulator of its own, and reports what it does."""

import threading

import msgspec

from labrider.interfaces import Driver, Map, Robot
from labrider.model import Mission
from labrider.record.endings import Ending
from labrider.record.events import Action, Fill, Print, Write
from labrider.record.itinerary import Itinerary
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link

Deed = Action | Write | Fill | Print


class Brief(msgspec.Struct):
    mission: Mission
    itinerary: Itinerary


class Report(msgspec.Struct, omit_defaults=True):
    """What the script has done since the last report. The last one has an ending."""

    deeds: list[Deed]
    sensor_reads: int = 0
    ending: Ending | None = None


def work(job: Job, guard: Guard, link: Link) -> None:
    brief = msgspec.json.decode(job.payload, type=Brief)
    driver = Driver(brief.mission, brief.itinerary, guard)
    events, sent, lock = driver.simulator.events, 0, threading.RLock()

    def report(ending: Ending | None = None) -> None:
        nonlocal sent
        with lock:
            news = events[sent:]
            deeds = [event for event in news if isinstance(event, Deed)]
            link.send(msgspec.json.encode(Report(deeds, driver.sensor_reads, ending)))
            sent += len(news)

    def on_print(text: str) -> None:
        driver.note(Print(text, guard.location()[1]))
        report()

    driver.after_action, guard.on_print = report, on_print
    guard.report = lambda: report(driver.controller_ending())
    map = Map(driver)
    with guard.running(robot=Robot(driver, map.value), map=map) as module:
        exec(guard.compile().code, vars(module))
    guard.report()
