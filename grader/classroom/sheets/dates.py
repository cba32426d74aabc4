"""Dates as staff type them, and as a spreadsheet in any locale saves them again."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from grader.lms.times import iso_time

ORDERS = ("ymd", "dmy", "mdy")
MOST_DAYS = 366  # between a deadline and an extension; more is a slip in the year

_TYPED_TIME = re.compile(
    r"""(?P<first>\d{1,4}) (?P<separator>[-/.])\ ? (?P<second>\d\d?) [-/.]\ ? (?P<third>\d{1,4}) \.?
        (?: [T,\s]+ (?P<hour>\d\d?) [:.] (?P<minute>\d\d) (?: [:.] (?P<seconds>\d\d) )?
            \s* (?: (?P<half>[ap]) \.?\ ?m\.? )? \s* (?P<offset> Z | [-+]\d\d:?\d\d )? )?""",
    re.X | re.I,
)


class Dates:
    """A column of extensions. A spreadsheet writes them all one way, so 2/13/2027 shows how to
    read 2/5/2027."""

    def __init__(self, column: Iterable[str], deadline: datetime) -> None:
        self._deadline = deadline
        self._orders = set(ORDERS)
        for text in column:
            if not re.match(r"\d{4}", text):
                self._orders &= self._likely(text).keys()

    def read(self, text: str) -> datetime:
        """Raises ValueError, with the cause and the remedy, rather than guess."""
        likely = self._likely(text)
        times = {likely[order] for order in self._orders & likely.keys()} or {*likely.values()}
        advice = f"Write it like {self._deadline:%Y-%m-%dT%H:%M}, which spreadsheets leave alone."
        if not times:
            raise ValueError(f"{text!r} is not a date and time. {advice}")
        if len(times) > 1:
            days = " or ".join(f"{time.day} {time:%B %Y}" for time in sorted(times))
            raise ValueError(f"{text!r} could be {days}. {advice}")
        [time] = times
        if abs(self._days_after(time)) > MOST_DAYS:
            raise ValueError(f"{text!r} is over a year from the deadline. {advice}")
        return time

    def _likely(self, text: str) -> dict[str, datetime]:
        """Of several readings, an extension is one that comes after the deadline."""
        found = _readings(text, self._deadline)
        later = {k: time for k, time in found.items() if 0 <= self._days_after(time) <= MOST_DAYS}
        return later or found

    def _days_after(self, time: datetime) -> int:
        return (time.date() - self._deadline.date()).days


def _readings(text: str, due: datetime) -> dict[str, datetime]:
    """Each time that a typed date could be, by the order of its parts.

    A date alone has the deadline's time of day.
    """
    if not (typed := _TYPED_TIME.fullmatch(text)):
        return _in_words(text, due)
    orders = ["dmy"] if typed["separator"] == "." else ["dmy", "mdy"]
    if len(typed["first"]) == 4:
        orders = ["ymd"]
    elif len(typed["third"]) != 4:
        orders.append("ymd")
    clock = f"{due:%H:%M:%S}"
    if typed["hour"]:
        hour = int(typed["hour"])
        if typed["half"]:
            hour = hour % 12 + (12 if typed["half"].lower() == "p" else 0)
        clock = f"{hour:02}:{typed['minute']}:{typed['seconds'] or '00'}{typed['offset'] or ''}"
    found = {}
    for order in orders:
        parts = dict(zip(order, map(int, typed.group("first", "second", "third"))))
        year = parts["y"] + (2000 if parts["y"] < 100 else 0)
        with suppress(ValueError):  # no such date
            date = f"{year:04}-{parts['m']:02}-{parts['d']:02}"
            found[order] = datetime.fromisoformat(f"{date}T{clock.upper()}")
    return found


def _in_words(text: str, due: datetime) -> dict[str, datetime]:
    """Such as `5-Feb-27`, `February 5, 2027 5:00 PM` or `2027-02-05 오후 5:00`."""
    text = re.sub(r"-([^\W\d_]+)-(?:20)?(\d\d)\b", r" \1 20\2", text)
    text = re.sub(r"(?<=:\d\d):00\b", "", text)
    time = iso_time(text) or iso_time(f"{text} {due:%H:%M}")
    return dict.fromkeys(ORDERS, datetime.fromisoformat(time)) if time else {}
