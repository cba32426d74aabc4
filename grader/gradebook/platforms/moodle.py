"""Moodle: an assignment's offline grading worksheet, and its upload of feedback files in a zip."""

import re
from collections.abc import Sequence

from grader.gradebook.book import Column, Entry, Row, Sheet
from grader.gradebook.cells import find, pick, squashed
from grader.intake.names import file_stem
from grader.intake.submission import Origin

_PARTICIPANT = re.compile(r"\D+([0-9]+)")
_LAST_MODIFIED = re.compile(r"[^(]+\((.+)\)")
_SCALE = "is marked on a scale. Set the assignment's grade type to Point and download it again."


def sheet(header: Row, rows: Sequence[Row]) -> Sheet | None:
    """Headings are in the instructor's language. "Last modified (grade)" names the grade's."""
    modified = (
        (index, find(header, match[1]))
        for index, match in enumerate(map(_LAST_MODIFIED.fullmatch, header))
        if match
    )
    time, grade = next(((index, found[0]) for index, found in modified if found), (0, 0))
    identifier = next(iter(find(header, "Identifier")), 0)
    if grade == identifier or not time:
        return None
    # Where the heading is translated, the maximum is known by its place after the grade.
    maximum = next(iter(find(header, "Maximum Grade")), min(grade + 1, len(header) - 1))
    roster = _roster(header, rows, identifier)
    points = roster[0].cells[maximum] if roster else ""
    column = Column(grade, header[grade], "", points, _SCALE if find(header, "Scale") else "")
    return Sheet(
        "moodle",
        header,
        (column,),
        roster,
        (identifier,),
        closing=(time,),
        skips_excess=True,
        groups_share_ids=True,
    )


def _roster(header: Row, rows: Sequence[Row], identifier: int) -> tuple[Entry, ...]:
    names = find(header, "Full name") if find(header, "Identifier") else [1]
    numbers, group = find(header, "ID number", "Username"), find(header, "Group")
    changeable = find(header, "Grade can be changed")
    return tuple(
        Entry(
            row,
            match[1],
            "".join(pick(row, names)),
            (*pick(row, numbers), *(cell for cell in row if re.fullmatch(r"[^\s@]+@\S+", cell))),
            "".join(pick(row, group)),
            locked=squashed("".join(pick(row, changeable))) == "no",
        )
        for row in rows
        if (match := _PARTICIPANT.fullmatch(row[identifier]))
    )


def feedback_name(origin: Origin) -> str | None:
    if not origin.id:
        return None
    name = file_stem(origin.name).replace("_", " ")  # Moodle splits the whole name at underscores
    return f"{name}_{origin.id}_assignsubmission_file_feedback.html"
