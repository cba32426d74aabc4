"""Canvas: Grades > Export, and Re-Upload Submissions."""

import re
from collections.abc import Sequence

from grader.gradebook.book import Column, Entry, Row, Sheet
from grader.gradebook.cells import find, number, pick, squashed
from grader.intake.submission import Origin

_ASSIGNMENT = re.compile(r"(?P<title>.*?) ?\((?P<id>[0-9]+)\)", re.S)
_POINTS_POSSIBLE = "    Points Possible"  # indented as in an export


def sheet(header: Row, rows: Sequence[Row]) -> Sheet | None:
    names, ids = find(header, "Student", "LastName", "FirstName"), find(header, "ID")
    if not names or not ids:
        return None
    rows = [_with_whole_id(row, ids[0]) for row in rows]
    sis = find(header, "SIS User ID", "SIS Login ID", "Integration ID")
    labels = names + find(header, "Section")
    points = next(
        (row for row in rows if squashed(row[names[0]]) == squashed(_POINTS_POSSIBLE)), None
    )
    possible = points or ("",) * len(header)
    columns = tuple(filter(None, map(_column, range(len(header)), header, possible)))
    roster = tuple(
        Entry(row, row[ids[0]], ", ".join(pick(row, names)), pick(row, sis))
        for row in rows
        if pick(row, ids + sis)
    )
    needed = (*names, *ids, *sis, *find(header, "Root Account", "Section"))
    preamble = (tuple(_POINTS_POSSIBLE if i == names[0] else c for i, c in enumerate(possible)),)
    return Sheet("canvas", header, columns, roster, needed, ",;", tuple(labels), preamble)


def _with_whole_id(row: Row, index: int) -> Row:
    """The column has blank cells, so pandas saves 4821 as 4821.0."""
    return (*row[:index], row[index].removesuffix(".0"), *row[index + 1 :])


def _column(index: int, heading: str, points: str) -> Column | None:
    if match := _ASSIGNMENT.fullmatch(heading):
        return Column(index, match["title"], match["id"], points)
    return Column(index, heading, "", points) if number(points) else None


def feedback_name(origin: Origin) -> str | None:
    if not origin.upload_id:
        return None
    # Canvas takes the first two fields that are all digits as the ids, so the name must be none.
    name = re.sub(r"[\W_]", "", origin.name)[:50]
    name = name if name.strip("0123456789") else f"student{name}"
    return f"{name}_{origin.id}_{origin.upload_id}_feedback.html"
