"""Brightspace: Grades > Export, and an assignment's Add Feedback Files."""

import re
from collections.abc import Sequence

from grader.gradebook.book import Column, Entry, Row, Sheet
from grader.gradebook.cells import find, pick
from grader.intake.names import file_stem
from grader.intake.submission import Origin

_ITEM = re.compile(r"(?P<title>.+?) Points Grade(?: ?<(?P<about>.*)>)?", re.I | re.S)
_MAX_POINTS = re.compile(r"MaxPoints: ?([0-9][0-9.,]*)", re.I)
_END = "End-of-Line Indicator"
_NO_POINTS = (
    "does not say what it is out of. Export it again, or add ` <Numeric MaxPoints:10>`, with its "
    "own points, to the heading."
)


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
    end = (len(header),)
    return Sheet("brightspace", (*header, _END), columns, roster, tuple(keys), ",\t", closing=end)


def _column(index: int, match: re.Match[str]) -> Column:
    points = next(iter(_MAX_POINTS.findall(match["about"] or "")), "")
    return Column(index, match["title"], "", points, "" if points else _NO_POINTS)


def feedback_name(origin: Origin) -> str | None:
    return f"{origin.id}-{origin.upload_id} - {file_stem(origin.name)}/feedback.html"
