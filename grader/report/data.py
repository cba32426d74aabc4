"""For programs and spreadsheets: JSON, CSV, and any rows in the format that was asked for."""

import csv
import io
from collections.abc import Iterable, Sequence

import msgspec

from grader.result import Result
from grader.text import one_line, points

from .markdown import escape, tabulated
from .words import final_sum, group_verdict

Value = str | float | None


def to_json(document: object) -> str:
    # The escape keeps a CI runner from finding its `##[command]` syntax in a student's text.
    return msgspec.json.encode(document).decode().replace("##", "#\\u0023") + "\n"


def to_csv(rows: Iterable[Iterable[Value]], separator: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(_cell, row) for row in rows)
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
    """A row for each group and broken rule, the total, and the parts of the final mark."""
    rows: list[tuple[Value, ...]] = []
    for exercise in result.exercises:
        rows += [
            (exercise.name, each.name, each.score, each.max_score, group_verdict(each), each.reason)
            for each in exercise.groups
        ]
        rows += [
            (exercise.name, "", -each.points or 0, None, "broken rule", each.message)
            for each in exercise.breaches
        ]
    status = result.problem or ("provisional" if result.provisional else "graded")
    rows.append(("total", "", result.score, result.max_score, status, ""))
    if final := result.final:
        rows += [
            ("manual", each.name, each.points, each.max_points, "", "") for each in final.manual
        ]
        if final.late or final.late_reason:
            rows.append(("late", "", -final.late or 0, None, "", final.late_reason))
        rows += [
            ("adjustment", "", each.points, None, "", each.reason) for each in final.adjustments
        ]
        rows.append(("final", "", final.score, final.max_score, final_sum(final)[-1].reason, ""))
        rows += [("comment", "", None, None, "", final.comment)] if final.comment else []
    header = ("student", "exercise", "group", "score", "max_score", "result", "reason")
    return to_csv([header, *((result.student, *row) for row in rows)])
