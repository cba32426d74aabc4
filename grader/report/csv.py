"""A row for each group, and the one way in which any CSV is written."""

import csv
import io
from collections.abc import Iterable

from grader.result import Result
from grader.text import one_line, points

from .words import group_verdict

Value = str | float | None


def render(result: Result) -> str:
    header = ("student", "exercise", "group", "score", "max_score", "result")
    rows: list[Iterable[Value]] = [
        (
            result.student,
            exercise.name,
            group.name,
            group.score,
            group.max_score,
            group_verdict(group),
        )
        for exercise in result.exercises
        for group in exercise.groups
    ]
    status = result.problem or ("provisional" if result.provisional else "graded")
    return write(
        [header, *rows, (result.student, "total", "", result.score, result.max_score, status)]
    )


def write(rows: Iterable[Iterable[Value]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Value) -> str:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return points(value)
    text = one_line(value, 2000)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
