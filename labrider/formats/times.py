"""Times as people write them: seconds, clock times and dates."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from labrider.errors import InputError
from labrider.model import limits
from labrider.model.units import DAY, HOUR

# These are compiled on first use, as most missions have no clock.
NUMBER = r"\+?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
CLOCK = r"(?P<h>\d{1,2}):(?P<m>[0-5]\d)(:(?P<s>[0-5]\d([.,]\d+)?))?\s*((?P<half>[ap])\.?m\.?)?"
ZONE = r"\s*(?P<zone>z|utc|(?P<sign>[-+])(?P<zh>\d\d):?(?P<zm>\d\d))?"
DATE = r"\d{1,4}[-/. ]+\w{1,9}[-/., ]+\d{1,4}|[a-z]{3,9}\.? +\d{1,2},? +\d{4}"
CLOCK_TIME = f"(?i){CLOCK}"
DATE_AND_TIME = rf"(?i)(?P<date>{DATE})(,?[ t]+{CLOCK}{ZONE})?"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
LENGTH = r"(\d{1,3}):([0-5]\d):([0-5]\d)"


def time_of_day(text: str) -> float:
    """Seconds since midnight."""
    if not (match := re.fullmatch(CLOCK_TIME, text.strip())):
        raise InputError(f'"{text[:60]}" is not a time of day, such as "07:30".')
    return _since_midnight(match) % DAY


def length_of_time(text: str) -> float:
    """Seconds, or hours, minutes and seconds."""
    if match := re.fullmatch(LENGTH, text := text.strip()):
        return HOUR * int(match[1]) + 60 * int(match[2]) + int(match[3])
    if match := re.fullmatch(r"(\d{1,3}):([0-5]\d)", text):
        short = 60 * int(match[1]) + int(match[2])
        raise InputError(
            f'"{text}" could be minutes or hours. Times are in seconds: write {short} for '
            f"{int(match[1])} min {int(match[2])} s, or {60 * short} if it begins with hours."
        )
    return _seconds(text)


class Calendar:
    """Reads the moments of one mission as seconds from its start."""

    def __init__(self, clock: float | None, written: Iterable[str] = ()) -> None:
        """`written` has the mission's moments, to settle how its dates are written."""
        self.clock = clock
        timed = (text.strip() for text in written if not re.fullmatch(NUMBER, text))
        matches = [match for text in timed if (match := re.fullmatch(DATE_AND_TIME, text))]
        self._days, self._doubt = _read_dates({match["date"] for match in matches})
        self._start: float | None = None  # in seconds since the year 1
        matches = [match for match in matches if match["date"] in self._days and _is_valid(match)]
        self._zone = _zone(matches[0]) if matches else 0
        if matches:
            first = min(map(self._absolute, matches))
            self.clock = clock or 0
            self._start = first - (first - self.clock) % DAY

    def moment(self, text: str, after: float = 0) -> float:
        """A clock time is its first occurrence at or after `after`."""
        if re.fullmatch(NUMBER, text := text.strip()):
            return _seconds(text)
        if match := re.fullmatch(CLOCK_TIME, text):
            if self.clock is None:
                raise InputError(_needs_clock(match))
            return _checked(after + (_since_midnight(match) - self.clock - after) % DAY, text)
        if not (match := re.fullmatch(DATE_AND_TIME, text)):
            return _seconds(text)
        if match["date"] in self._doubt:
            raise InputError(
                f'the date "{match["date"]}" could have the day or the month first. '
                'Write dates with the year first, as in "2027-01-31 08:15".'
            )
        if match["date"] not in self._days or self._start is None:
            raise InputError(f'"{text}" is not a date, or not written like the other dates.')
        return _checked(self._absolute(match) - self._start, text)

    def _absolute(self, match: re.Match[str]) -> float:
        shift = self._zone - _zone(match) if match["zone"] else 0
        return self._days[match["date"]] * DAY + _since_midnight(match) + shift


def _read_dates(written: set[str]) -> tuple[dict[str, int], set[str]]:
    """The day number of each date, and those that could be read in two ways."""
    one, other = (
        {text: day for text in written if (day := _day(text, day_first))}
        for day_first in (True, False)
    )
    if len(one) != len(other):
        return max(one, other, key=len), set()
    # The choice does not matter if it moves every date alike, as in a file of one day.
    if one.keys() == other.keys() and len({one[text] - other[text] for text in one}) <= 1:
        return one, set()
    return one, {text for text in written if one.get(text) != other.get(text)}


def _day(text: str, day_first: bool) -> int | None:
    parts = re.findall(r"\d+|[a-z]+", text.lower())
    if len(parts) != 3:
        return None
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[0].isalpha() or not (day_first or parts[1].isalpha() or "." in text):
        month, day, year = parts
    else:
        day, month, year = parts
    with suppress(ValueError):
        number = MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
        return date(int(year) + 2000 * (len(year) == 2), number, int(day)).toordinal()
    return None


def _is_valid(match: re.Match[str]) -> bool:
    hours = int(match["h"] or 0)
    return 1 <= hours <= 12 if match["half"] else hours < 24 or match[0].startswith("24:00")


def _since_midnight(match: re.Match[str]) -> float:
    if not _is_valid(match):
        raise InputError(f'"{match[0]}" is not a time of day.')
    hours = int(match["h"] or 0)
    if match["half"]:
        hours = hours % 12 + 12 * (match["half"].lower() == "p")
    return hours * HOUR + int(match["m"] or 0) * 60 + float((match["s"] or "0").replace(",", "."))


def _zone(match: re.Match[str]) -> int:
    if not match["sign"]:
        return 0
    return int(f"{match['sign']}1") * (int(match["zh"]) * HOUR + int(match["zm"]) * 60)


def _needs_clock(match: re.Match[str]) -> str:
    problem = f'"{match[0]}" needs the time of day at the start: add a line such as clock: "07:00".'
    if match["s"] or match["half"]:
        return problem
    minutes, seconds = int(match["h"]), int(match["m"])
    total = 60 * minutes + seconds
    return f"{problem} Other times are in seconds: write {total} for {minutes} min {seconds} s."


def _seconds(text: str) -> float:
    if re.fullmatch(NUMBER, text):
        return _checked(float(text), text)
    advice = ""
    if re.fullmatch(r"\d+,\d+", text):
        advice = " Use a point for decimals, and nothing between thousands."
    elif re.fullmatch(r"[\d.]+\s*[a-zA-Z]+", text):
        advice = " Leave out the unit: times are in seconds."
    raise InputError(f'a time must be a number of seconds, at least 0, not "{text[:60]}".{advice}')


def _checked(seconds: float, text: str) -> float:
    if seconds > limits.SECONDS:
        days = limits.SECONDS // DAY
        raise InputError(
            f'"{text[:60]}" is too late: a time is at most {days} days from the start.'
        )
    return seconds
