"""Saves a record as JSON, and opens a saved run of any format version."""

from pathlib import Path
from typing import Any, Literal

import msgspec

from labrider.errors import FileError, InputError
from labrider.formats.files import read_bytes
from labrider.model import Place, Stop, limits
from labrider.record import stored
from labrider.record.events import (
    Action,
    Annotation,
    Belief,
    People,
    Ride,
    Seen,
    Served,
    Shut,
    Taken,
    Write,
)
from labrider.record.record import Record

VERSION = 2


class _Header(msgspec.Struct):
    format: Literal["labrider-run"]
    version: int


def record_to_json(record: Record) -> bytes:
    run = _convert(record, stored.Run)
    run.events = record.events
    return msgspec.json.encode(run) + b"\n"


def read_record(path: Path) -> Record:
    data = read_bytes(path, limits.RECORD_FILE_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        version = msgspec.json.decode(data, type=_Header).version
        if version == 1:
            from labrider.record.version1 import translate

            run = translate(data)
        elif version == VERSION:
            run = msgspec.json.decode(data, type=stored.Run)
        else:
            problem = f"this LabRider reads runs up to format version {VERSION}, not {version}."
            raise FileError(path, f"{problem} Upgrade LabRider to open a newer run.")
        record: Record = msgspec.structs.replace(_convert(run, Record), events=run.events)
        _check_references(record)
    except FileError:
        raise
    except (msgspec.ValidationError, InputError, RecursionError) as error:
        problem = f'this is not a run that "--out run.json" wrote, or it was changed ({error}).'
        raise FileError(path, problem) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cut_off = "truncated" in str(error)
        problem = "the run is cut off" if cut_off else f"this is not a saved run ({error})"
        line = data.count(b"\n") + 1 if cut_off else None
        raise FileError(path, f'{problem}. Save it again with "--out run.json".', line) from None
    return record


def _convert(run: Record | stored.Run, shape: type) -> Any:
    """All but the events, which are the same structs in both."""
    return msgspec.convert(msgspec.to_builtins(msgspec.structs.replace(run, events=[])), shape)


def _check_references(record: Record) -> None:
    """Make sure that every place and number in the record points at something."""
    mission, files = record.mission, len(record.script.files)
    if len(record.unserved) != len(mission.starts):
        raise InputError("its robots do not match its mission")
    floors = [start.floor for start in mission.starts]
    stops = {stop for stops in record.unserved for stop in stops}
    places: set[Place] = set()
    endings = filter(None, (record.ending, record.ending.afterwards))
    numbers = {(ending.file, files) for ending in endings}  # each with how many there are
    clock = 0
    for event in record.events:
        robot = getattr(event, "robot", 0)
        if robot >= len(floors) or event.time < clock:
            raise InputError("its events are out of order, or name a robot that is not there")
        clock = event.time
        numbers.add((getattr(event, "file", 0), files))
        match event:
            case Action() | Write():
                places.add(Place(floors[robot], (event.x, event.y)))
            case Served():
                stops.add(event.stop)
            case Taken():
                numbers.add((event.request, len(mission.requests)))
            case Ride():
                numbers.add((event.lift, len(mission.site.lifts)))
                places.add(event.to)
                floors[robot] = event.to.floor
            case People():
                for number, x, y, _ in event.moved:
                    _check_number(number, len(mission.people))
                    places.add(Place(mission.people[number].floor, (x, y)))
            case Shut():
                numbers.update((number, len(mission.closures)) for number in event.closures)
            case Belief():
                places.update(event.doors_cleared)
                numbers.update((number, len(mission.closures)) for number in event.closures)
                numbers.update((number, len(mission.people)) for number in event.people)
            case Seen():
                places.update(Place(event.floor, tile) for tile in event.tiles)
            case Annotation() if event.tile:
                places.add(Place(floors[0], event.tile))
    places.update(place for stop in stops for place in (stop.place, stop.to) if place)
    numbers.update((_request_of(stop), len(mission.requests)) for stop in stops)
    mission.site.check(list(places))
    for number, count in numbers:
        _check_number(number, count)


def _request_of(stop: Stop) -> int:
    if (stop.request is None) == (stop.kind in ("pickup", "drop")):
        raise InputError("a stop does not match its request")
    return stop.request or 0


def _check_number(number: int, count: int) -> None:
    if number not in range(count):
        raise InputError("it names a request, closure, person, lift or file that is not there")
