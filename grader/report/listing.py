"""Any rows of text and points, as a terminal table, Markdown or CSV."""

from collections.abc import Sequence

from grader.text import one_line, points

from . import csv
from .markdown import escape
from .table import tabulated


def listing(headers: Sequence[str], rows: Sequence[Sequence[csv.Value]], format_name: str) -> str:
    if format_name == "csv":
        return csv.write([headers, *rows])
    clean = escape if format_name == "markdown" else one_line
    cells = [
        [clean(each) if isinstance(each, str) else points(each) for each in row] for row in rows
    ]
    numbers = [
        index for index, each in enumerate(rows[0] if rows else ()) if not isinstance(each, str)
    ]
    style = "pipe" if format_name == "markdown" else "simple"
    return tabulated(cells, [*map(clean, headers)], numbers, style) + "\n"
