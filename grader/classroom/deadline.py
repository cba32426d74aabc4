"""How late a submission is. Without a time that can be trusted, nothing is taken off."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from math import ceil
from typing import Literal

from msgspec import Struct

from grader.course.marking import Late
from grader.intake.submission import Origin
from grader.text import count, points

DAY = timedelta(days=1)
WIDEST_OFFSET = timedelta(hours=14)  # of any time zone from UTC


class Lateness(Struct, frozen=True, omit_defaults=True):
    is_late: bool = False  # by the deadline, or by the LMS's own mark where there is no time
    days: int = 0  # begun
    penalty: float = 0  # a share of the points earned
    reason: str = ""  # for the student
    is_cut_off: bool = False  # too late to be graded
    doubt: Literal["", "no_time", "no_zone"] = ""  # why the days are not known


class Deadline:
    def __init__(self, late: Late, extensions: Mapping[str, datetime]) -> None:
        self._late, self._extensions = late, extensions

    def lateness(self, student: str, origin: Origin) -> Lateness:
        if not origin.submitted_at:
            is_on_time = origin.marks_late and not origin.late
            return Lateness(origin.late, doubt="" if is_on_time else "no_time")
        due, share, most = self._due(student), self._late.per_day, self._late.max_days
        days = self._days_late(datetime.fromisoformat(origin.submitted_at), due)
        if days is None:
            return Lateness(origin.late, doubt="no_zone")
        if not days:
            return Lateness()
        which = "extended deadline" if student in self._extensions else "deadline"
        reason = f"{count(days, 'day')} after the {which} of {due:%Y-%m-%d %H:%M}"
        if most is not None and days > most:
            work = f"Work over {count(most, 'day')} late" if most else "Late work"
            reason += f". {work} is graded only if staff give an extension, in extensions.csv"
            return Lateness(True, days, reason=reason, is_cut_off=True)
        if share:
            reason += f", at {points(100 * share)}% a day"
        return Lateness(True, days, min(1, round(days * share, 9)), reason)

    def _due(self, student: str) -> datetime:
        due = self._extensions.get(student, self._late.due)
        return due if due.tzinfo else due.replace(tzinfo=self._late.due.tzinfo)

    def _days_late(self, submitted: datetime, due: datetime) -> int | None:
        """Counted from the end of the grace. None if that depends on a zone that is not given."""
        grace = timedelta(minutes=self._late.grace_minutes)
        if submitted.tzinfo is None:  # the LMS's own clock, which is the course's
            submitted = submitted.replace(tzinfo=self._late.due.tzinfo or due.tzinfo)
        elif due.tzinfo is None:
            if not submitted.utcoffset():  # UTC, which says nothing of where the class is
                ahead = due - submitted.replace(tzinfo=None)
                return 0 if ahead + grace >= WIDEST_OFFSET else None
            due = due.replace(tzinfo=submitted.tzinfo)
        return max(0, ceil((submitted - due - grace) / DAY))
