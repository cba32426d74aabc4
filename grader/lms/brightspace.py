"""Brightspace. Its download has `<user id>-<folder id> - <name> - <time>`, as a folder or a prefix.

Its export does not have that user id, so students are matched by name.
"""

import re
from collections.abc import Iterator, Sequence

from grader.intake.names import file_stem
from grader.intake.submission import Origin
from grader.intake.tree import Entries
from grader.lms.formats import Column, Entry, Feedback, Platform, Sheet, Upload, student_name
from grader.lms.table import Row, find, pick
from grader.lms.times import WHEN, iso_time

_IDS = r"(?P<id>[0-9]+)-(?P<folder>[0-9]+)"
_ENTRY = re.compile(
    rf"{_IDS}[ _-]{{1,3}}(?P<name>.+?)[ _-]{{1,3}}(?P<when>{WHEN})"
    r"(?:(?:[ _]?-[ _]?|_| (?!\S{1,4}(?: - |$)))(?P<file>.+))?",
    re.I | re.S,
)
# In a language whose dates cannot be read, the time is whichever field holds a year.
_ANY_LANGUAGE = re.compile(
    rf"{_IDS} - (?P<name>.+?) - (?P<when>(?:(?! - ).)*(?<![0-9])2[05][0-9]{{2}}(?![0-9]).+?)"
    r"(?: - (?P<file>.+))?",
    re.S,
)
_ITEM = re.compile(r"(?P<title>.+?) Points Grade(?: ?<(?P<about>.*)>)?", re.I | re.S)
_MAX_POINTS = re.compile(r"MaxPoints: ?([0-9][0-9.,]*)", re.I)
_END = "End-of-Line Indicator"
_NO_POINTS = (
    "does not say what it is out of. Export it again, or add ` <Numeric MaxPoints:10>`, with its "
    "own points, to the heading."
)


def uploads(entries: Entries, export: Sheet | None) -> Iterator[Upload]:
    for entry, node in entries.items():
        if match := _ENTRY.fullmatch(entry) or _ANY_LANGUAGE.fullmatch(entry):
            origin = Origin(
                "brightspace",
                match["id"],
                match["name"],
                submitted_at=iso_time(match["when"]),
                upload_id=match["folder"],
            )
            student, name = student_name(origin.name, origin.id), match["file"] or ""
            yield Upload(entry, student, origin, node, name, match["when"], adds_to_earlier=True)


def sheet(header: Row, rows: Sequence[Row]) -> Sheet | None:
    keys = find(header, "OrgDefinedId", "Username")
    items = {i: m for i, m in enumerate(map(_ITEM.fullmatch, header)) if m}
    if not keys or not (items or find(header, _END)):
        return None
    names, aliases = find(header, "Last Name", "First Name"), keys + find(header, "Email")
    # The import insists on the end mark, so it is written afresh, after every other column.
    roster = tuple(
        Entry(
            (*row, "#"),
            "",
            ", ".join(pick(row, names)),
            tuple(cell.removeprefix("#") for cell in pick(row, aliases)),
        )
        for row in rows
        if any(row[key].strip("#") for key in keys)
    )
    columns = tuple(_column(index, match) for index, match in items.items())
    return Sheet(
        "brightspace",
        (*header, _END),
        columns,
        roster,
        needed=tuple(keys),
        closing=(len(header),),
        separators=",\t",
    )


def _column(index: int, match: re.Match[str]) -> Column:
    points = next(iter(_MAX_POINTS.findall(match["about"] or "")), "")
    return Column(index, match["title"], "", points, "" if points else _NO_POINTS)


def feedback(origin: Origin, files: Feedback) -> tuple[str, bytes]:
    return f"{origin.id}-{origin.upload_id} - {file_stem(origin.name)}/feedback.html", files.page


PLATFORM = Platform(
    "brightspace",
    uploads,
    feedback=feedback,
    grades_go="in Brightspace, under Grades > Import",
    feedback_goes="in Brightspace, under the assignment's Add Feedback Files",
)
