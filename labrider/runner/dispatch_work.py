"""A dispatcher script's side of a run. It knows a request only once that is ready."""

import threading

import msgspec

from labrider.interfaces.hospital import Hospital, brief, orders_from
from labrider.interfaces.orders import Bulletin, Orders
from labrider.model import Mission
from labrider.record.endings import Cause, Ending
from labrider.record.events import Print
from labrider.runner.guard import Guard
from labrider.runner.job import Job, Link


class DispatchReport(msgspec.Struct, array_like=True):
    """Orders get the next `Bulletin` in answer, or null once the run is over."""

    prints: list[Print] = []
    orders: Orders | None = None
    ending: Ending | None = None  # in the last report


READ_START = msgspec.json.Decoder(tuple[Mission, Bulletin])
READ_BULLETIN = msgspec.json.Decoder(Bulletin | None)
NO_FUNCTION = "there is no function called dispatch. Begin one with: def dispatch(hospital):"


def work(job: Job, guard: Guard, link: Link) -> None:
    mission, first = READ_START.decode(job.payload)
    hospital, lock = Hospital(mission, guard.spend), threading.RLock()

    def send(report: DispatchReport) -> None:
        with lock:  # the watchdog reports from a thread of its own
            link.send(msgspec.json.encode(report))

    def on_print(text: str) -> None:
        file, line = guard.location()
        send(DispatchReport([Print(0, text, line, file)]))

    guard.on_print = on_print
    guard.report = lambda: send(DispatchReport(ending=guard.ending))
    with guard.running() as module:
        module.__name__ = "dispatcher"  # so that a block under `if __name__ == "__main__"` is left
        exec(guard.compile().code, vars(module))
        if not callable(dispatch := getattr(module, "dispatch", None)):
            guard.stop(Ending("error", NO_FUNCTION, None, Cause.NOT_DISPATCHED))
        bulletin: Bulletin | None = first
        while bulletin:
            brief(hospital, bulletin)
            guard.next_turn()
            dispatch(hospital)
            if guard.ending:
                break  # it caught the exception that was to stop it
            with lock:
                orders = msgspec.json.encode(DispatchReport(orders=orders_from(hospital)))
                bulletin = READ_BULLETIN.decode(link.ask(orders))
    guard.report()
