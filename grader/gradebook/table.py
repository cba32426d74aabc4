"""A CSV file as people save it: any separator, title lines, empty rows, a repeated header."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.gradebook.book import Row

_MAX_BYTES = 64 << 20
_MAX_TITLE_ROWS = 10
_SEPARATORS = ",;\t|"


class Table(NamedTuple):
    header: Row
    rows: dict[int, Row]  # by line, each as long as the header
    separator: str


def read_bounded(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError(f"it is over {_MAX_BYTES >> 20} MB. Keep only the columns that matter.")
    return data


def find_table(text: str, is_header: Callable[[Row], object], *, strict: bool) -> Table | None:
    """`strict` raises csv.Error for a stray quote, which could swallow the rows after it."""
    for separator in _SEPARATORS:
        rows, header = _rows(text, separator, strict), None
        with suppress(csv.Error):  # quotes that make no sense with this separator
            header = next((row for _, row in islice(rows, _MAX_TITLE_ROWS) if is_header(row)), None)
        if header:
            body = {line: _fitted(row, header, line) for line, row in rows if row != header}
            return Table(header, body, separator)
    return None


def _rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, Row]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    for cells in reader:
        row = tuple(cell.strip() for cell in cells)
        if any(row):
            yield reader.line_num, row


def _fitted(row: Row, header: Row, line: int) -> Row:
    if any(row[len(header) :]):
        raise InputError(
            f"line {line} has {len(row)} cells and the header has {len(header)}, so some may be "
            "in the wrong columns. Put quotes round any cell that holds the separator."
        )
    return (row + ("",) * len(header))[: len(header)]
