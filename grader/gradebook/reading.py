"""An exported file as a gradebook, with the assignment's column chosen."""

import codecs
import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from grader.errors import InputError
from grader.gradebook.book import Column, Gradebook, Row, Sheet
from grader.gradebook.cells import number
from grader.gradebook.columns import choose_column
from grader.gradebook.platforms import recognise

_SEPARATORS = ",;\t|"
_MAX_TITLE_ROWS = 10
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
        text, encoding = _decode(path.read_bytes())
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
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for _, header in islice(rows, _MAX_TITLE_ROWS):
            if recognise(header, []):
                body = [_fitted(row, header, line) for line, row in rows if row != header]
                sheet = recognise(header, body)
                if not sheet or not sheet.roster:
                    raise InputError("it lists no students. Export it again with the whole class.")
                return sheet, separator
    raise InputError(f"it has no gradebook's header row. Use {_EXPORTS}, saved as CSV.")


def _rows(text: str, separator: str) -> Iterator[tuple[int, Row]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        row = tuple(cell.strip() for cell in cells)
        if any(row):
            yield reader.line_num, row


def _fitted(row: Row, header: Row, line: int) -> Row:
    if any(row[len(header) :]):
        raise InputError(
            f"line {line} has {len(row)} cells and the header has {len(header)}, so its grades "
            "may be in the wrong columns. Put quotes round any cell that holds the separator."
        )
    return (row + ("",) * len(header))[: len(header)]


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
