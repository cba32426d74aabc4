"""One CSV file that belongs to staff. It may be added to, but what they typed is never altered."""

import csv
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.cache import write_atomically
from grader.errors import InputError
from grader.lms.table import Table, find, find_table, number, read_bounded, squashed
from grader.report.data import to_csv

BOM = "\ufeff"  # without it, Excel takes the file for another encoding


class Line(NamedTuple):
    number: int
    student: str
    cells: dict[str, str]  # by the column's own name, however the sheet spells it


class Sheet:
    def __init__(self, path: Path, needed: Sequence[str], optional: Sequence[str] = ()) -> None:
        """Every sheet has a `student` column too."""
        self.path = path
        self._needed, self._columns = ["student", *needed], [*needed, *optional]
        self._text = ""
        try:
            self._table = self._read() if path.exists() else None
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
        except csv.Error as error:
            raise InputError(f"{path}: {error}. Look for a stray quote mark.") from None
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def lines(self, is_student: Callable[[str], object]) -> list[Line]:
        """Above the header there may be a title, or rows that a sort has put there."""
        if not self._table:
            return []
        header, rows = self._table.header, dict(self._table.rows)
        for line, row in self._table.above.items():
            filled = [cell for cell in row if cell]
            if any(row[len(header) :]):
                raise InputError(
                    f"{self.path}: line {line} has more cells than the header. Put quotes round "
                    "any cell that holds the separator, or delete the line if it is a title."
                )
            if len(filled) > 1 or is_student(filled[0]):
                rows[line] = (*row, *[""] * len(header))
        [student] = find(header, "student")
        places = {column: find(header, column) for column in self._columns}
        return [
            Line(
                line, row[student], {name: row[at[0]] if at else "" for name, at in places.items()}
            )
            for line, row in sorted(rows.items())
        ]

    def refuse_unread_columns(self) -> None:
        """Staff may keep notes in columns of their own, but a misspelt heading would lose marks."""
        if not self._table:
            return
        header, rows = self._table.header, [*self._table.rows.values(), *self._table.above.values()]
        lacking = [column for column in self._columns if not find(header, column)]
        known = find(header, "student", *self._columns)
        for index, heading in enumerate(header):
            cells = [cell for row in rows for cell in row[index : index + 1] if cell]
            if index in known or heading.startswith("#") or not cells:
                continue
            if lacking or not heading or all(number(cell) is not None for cell in cells):
                raise InputError(
                    f"{self.path}: column {index + 1}, {heading!r}, is not one of the course's "
                    f"({', '.join(self._columns)}), so it would be ignored. Correct its heading, "
                    "or start that with # if the column is your own."
                )

    def grow(self, students: Sequence[str] = ()) -> None:
        """Starts the file if it is missing, and adds a row for each of these students."""
        text = self._text
        if table := self._table:
            lacking = [c for c in self._columns if not find(table.header, c)]
            header, separator = (*table.header, *lacking), table.separator
            text = _with_headings(text, table, lacking)
        else:
            header, separator = ("student", *self._columns), ","
            text = BOM + to_csv([header])
        rows = [[name * (squashed(each) == "student") for each in header] for name in students]
        if rows:
            ending = "\r\n" if "\r\n" in text else "\n"
            text += "" if text.endswith(("\n", "\r")) else ending
            text += to_csv(rows, separator).replace("\n", ending)
        if text != self._text:
            write_atomically(self.path.resolve(), text.encode())  # a link stays a link

    def _read(self) -> Table | None:
        if not self.path.is_file():
            raise InputError("it is not a CSV file. Replace it.")
        self._text = read_bounded(self.path).decode()
        text = self._text.removeprefix(BOM)
        table = find_table(text, self._is_header, strict=True, title_rows=None)
        if not table and re.search(r"[^\s,;]", text):
            header = ",".join(("student", *self._columns))
            raise InputError(f"it has no header. Make its first line: {header}")
        for column in ("student", *self._columns):
            if table and len(find(table.header, column)) > 1:
                raise InputError(f"two columns are named {column!r}. Keep one.")
        return table

    def _is_header(self, row: tuple[str, ...]) -> bool:
        return all(find(row, column) for column in self._needed)


def _with_headings(text: str, table: Table, headings: Sequence[str]) -> str:
    """Only the header's line changes: a row may be shorter than it."""
    if not headings:
        return text

    def extended(line: re.Match[str]) -> str:
        cells = next(csv.reader([line[0]], delimiter=table.separator, skipinitialspace=True))
        is_header = tuple(cell.strip() for cell in cells) == table.header
        return table.separator.join([line[0], *headings]) if is_header else line[0]

    return re.sub(f"[^\r\n{BOM}]+", extended, text)
