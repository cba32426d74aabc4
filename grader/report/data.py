"""For programs and spreadsheets: JSON, CSV, and any rows in the format that was asked for."""

import csv
import io
from collections.abc import Iterable, Sequence

import msgspec

from grader.result import Result
from grader.text import one_line, points

from .markdown import escape
from .table import tabulated
from .words import group_verdict

Value = str | float | None


def to_json(document: object) -> str:
    # The escape keeps a CI runner from finding its `##[command]` syntax in a student's text.
    return msgspec.json.encode(document).decode().replace("##", "#\\u0023") + "\n"


def to_csv(rows: Iterable[Iterable[Value]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Value) -> str:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return points(value)
    text = one_line(value, 2000)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def listing(headers: Sequence[str], rows: Sequence[Sequence[Value]], format_name: str) -> str:
    if format_name == "csv":
        return to_csv([headers, *rows])
    clean = escape if format_name == "markdown" else one_line
    cells = [
        [clean(each) if isinstance(each, str) else points(each) for each in row] for row in rows
    ]
    numbers = [
        index for index, each in enumerate(rows[0] if rows else ()) if not isinstance(each, str)
    ]
    style = "pipe" if format_name == "markdown" else "simple"
    return tabulated(cells, [*map(clean, headers)], numbers, style) + "\n"


def result_csv(result: Result) -> str:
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
    return to_csv(
        [header, *rows, (result.student, "total", "", result.score, result.max_score, status)]
    )
