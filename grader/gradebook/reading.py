"""An exported file as a gradebook, with the assignment's column chosen."""

import codecs
import csv
from pathlib import Path

from grader.errors import InputError
from grader.gradebook.book import Column, Gradebook, Sheet
from grader.gradebook.cells import number
from grader.gradebook.columns import choose_column
from grader.gradebook.platforms import recognise
from grader.gradebook.table import find_table, read_bounded

_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",  # Blackboard's tab-separated download
    codecs.BOM_UTF16_BE: "utf-16",
}
_EXPORTS = (
    "the CSV that Canvas, Blackboard or Brightspace exports from its gradebook, or the grading "
    "worksheet of a Moodle assignment"
)


def read_gradebook(path: Path, column: str | None, title: str) -> Gradebook:
    """`column` is the heading, title or id of the assignment. `title` is the course's, a hint."""
    try:
        text, encoding = _decode(read_bounded(path))
        sheet, separator = _sheet(text)
        chosen = choose_column(sheet, column, title)
        points = _points(chosen)
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Name {_EXPORTS}.") from error
    except (csv.Error, UnicodeError) as error:
        raise InputError(f"{path} is damaged ({error}). Export it again.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if separator not in sheet.separators:
        separator = ","
    if separator != "\t" and encoding == "utf-16":
        encoding = "utf-8-sig"
    return Gradebook(sheet, chosen, points, separator, encoding)


def _decode(data: bytes) -> tuple[str, str]:
    """Bytes that are not UTF-8 are escaped, so that they go back into the upload as they came."""
    encoding = next((name for mark, name in _ENCODINGS.items() if data.startswith(mark)), "utf-8")
    return data.decode(encoding, "surrogateescape"), encoding


def _sheet(text: str) -> tuple[Sheet, str]:
    table = find_table(text, lambda header: recognise(header, []), strict=False)
    if not table:
        raise InputError(f"it has no gradebook's header row. Use {_EXPORTS}, saved as CSV.")
    sheet = recognise(table.header, list(table.rows.values()))
    if not sheet or not sheet.roster:
        raise InputError("it lists no students. Export it again with the whole class.")
    return sheet, table.separator


def _points(column: Column) -> float:
    if column.unusable:
        raise InputError(f'"{column.title}" {column.unusable}')
    points = number(column.points)
    if points is None or points <= 0:
        raise InputError(
            f'"{column.title}" is out of "{column.points}" points, so marks cannot be scaled to '
            "it. Give the assignment its points in the LMS, and use the export as it comes."
        )
    whole, mark, decimals = column.points.replace(",", ".").partition(".")
    if mark and len(decimals) == 3 and 0 < len(whole.lstrip("0")) <= 3:
        raise InputError(
            f'"{column.title}" is out of "{column.points}" points, which may be {points:g} or '
            f"{whole}{decimals}. Write it there without the separator."
        )
    return points
