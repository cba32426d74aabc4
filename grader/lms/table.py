"""A CSV file as people save it: any separator, title lines, empty rows, a repeated header."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.intake.names import fold

_MAX_BYTES = 64 << 20
_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"-?(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)")
# 1,000.00 or 1 000,00: the decimal mark after them shows that these group the thousands.
_THOUSANDS = re.compile(r"(?<=[0-9])([.,'’\s])(?=[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9])")

Row = tuple[str, ...]


class Table(NamedTuple):
    header: Row
    rows: dict[int, Row]  # by line, each as long as the header
    separator: str
    above: dict[int, Row]  # what comes before the header, by line, each of its own length


def read_bounded(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError(f"it is over {_MAX_BYTES >> 20} MB. Keep only the columns that matter.")
    return data


def find_table(
    text: str, is_header: Callable[[Row], object], *, strict: bool, title_rows: int | None = 10
) -> Table | None:
    """The header is among the first `title_rows` rows, or anywhere if that is None.

    `strict` raises csv.Error for a stray quote, which could swallow the rows after it.
    """
    for separator in _SEPARATORS:
        rows, above, header = _rows(text, separator, strict), {}, None
        with suppress(csv.Error):  # quotes that make no sense with this separator
            for line, row in islice(rows, title_rows):
                if is_header(row):
                    header = row
                    break
                above[line] = row
        if header:
            body = {line: _fitted(row, header, line) for line, row in rows if row != header}
            return Table(header, body, separator, above)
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


def find(header: Row, *names: str) -> list[int]:
    """The columns with these headings, in any letter case and spacing, in the order asked."""
    headings = list(enumerate(map(squashed, header)))
    return [index for name in map(squashed, names) for index, found in headings if found == name]


def pick(row: Row, columns: list[int]) -> tuple[str, ...]:
    return tuple(row[index] for index in columns if row[index])


def squashed(text: str) -> str:
    return re.sub(r"[\s_-]", "", fold(text))


def number(cell: str) -> float | None:
    """With either decimal mark."""
    digits = _THOUSANDS.sub("", cell[:100])
    return float(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else None
