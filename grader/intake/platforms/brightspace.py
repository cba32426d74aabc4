"""Brightspace: `<user id>-<folder id> - <name> - <time>`, as a folder or as a prefix."""

import re
from collections.abc import Iterator
from datetime import datetime

from grader.intake.submission import Origin
from grader.intake.tree import Entries
from grader.intake.upload import Upload, student_name

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_GAP = r"[\s,._]{1,3}"
_MONTH = r"[^\W\d_]{3,12}"
_DATE = (
    rf"(?:(?P<words>{_MONTH}{_GAP}\d\d?|\d\d?{_GAP}(?:de )?{_MONTH}(?: de)?){_GAP}(?P<year>20\d\d)"
    r"|(?P<digits>20\d\d-\d\d-\d\d|\d\d?[-./]\d\d?[-./]20\d\d))"
)
_TIME = r"(?P<hour>\d\d?)[:._h]?(?P<minute>\d\d)(?:[\s_]?(?P<half>[AP])\.?M\.?)?"
_ENTRY = re.compile(
    r"(?P<id>[0-9]+)-(?P<folder>[0-9]+)[ _-]{1,3}(?P<name>.+?)[ _-]{1,3}"
    rf"(?P<when>{_DATE}{_GAP}{_TIME})(?:(?:[ _]?-[ _]?|_| )(?P<file>.+))?",
    re.I | re.S,
)


def uploads(entries: Entries) -> Iterator[Upload]:
    for entry, node in entries.items():
        if match := _ENTRY.fullmatch(entry):
            origin = Origin(
                "brightspace",
                match["id"],
                match["name"],
                submitted_at=_time(match),
                upload_id=match["folder"],
            )
            student, name = student_name(origin.name, origin.id), match["file"] or ""
            yield Upload(entry, student, origin, node, name, match["when"], adds_to_earlier=True)


def _time(match: re.Match[str]) -> str:
    """Empty where the date is in another language, or could be day first or month first."""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].upper() == "P" else 0)
    try:
        day = _day(match["words"], match["year"]) if match["words"] else match["digits"]
        return datetime.fromisoformat(f"{day}T{hour:02}:{match['minute']}").isoformat()
    except ValueError:
        return ""


def _day(words: str, year: str) -> str:
    month = _MONTHS.index(re.findall(_MONTH, words)[0][:3].lower()) + 1
    day = int(re.findall(r"\d+", words)[0])
    return f"{year}-{month:02}-{day:02}"
