"""Points that staff add or take away by hand, kept in the results folder's adjustments.csv."""

import csv
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.course.bank import total
from grader.errors import InputError
from grader.gradebook.cells import find, number
from grader.intake.names import file_stem, fold
from grader.text import did_you_mean

HEADER = "student,points,reason\n"
MAX_BYTES = 8 << 20
MAX_TITLE_ROWS = 10


class Adjustment(NamedTuple):
    points: int | float
    reason: str


def read_adjustments(path: Path, students: Collection[str]) -> dict[str, Adjustment]:
    """Several rows for one student add up."""
    if not path.exists():
        return {}
    # grades.csv puts a quote before a name that starts like a formula.
    known = {fold(n): each for each in students for n in (f"'{each}", file_stem(each), each)}
    found: dict[str, list[Adjustment]] = defaultdict(list)
    for line, name, text, reason in _rows(path):
        points = number(text.replace("\N{MINUS SIGN}", "-").removeprefix("+"))
        if fold(name) not in known:
            advice = did_you_mean(name, students) or " Write the name as grades.csv has it."
            raise InputError(f"{path} line {line}: no submission is from {name!r}.{advice}")
        if points is None:
            raise InputError(f"{path} line {line}: {text!r} is not points. Write 5, or -2.5.")
        found[known[fold(name)]].append(Adjustment(points, reason))
    return {
        student: Adjustment(
            total([a.points for a in rows]), "; ".join(a.reason for a in rows if a.reason)
        )
        for student, rows in found.items()
    }


def _rows(path: Path) -> Iterator[tuple[int, str, str, str]]:
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is not a CSV file of at most {MAX_BYTES >> 20} MB. Replace it.")
    try:
        lines = path.read_text("utf-8-sig").splitlines(keepends=True)
        for separator in ",;\t|":
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            rows = (tuple(map(str.strip, row)) for row in reader if "".join(row).strip())
            header = _header(rows)
            if header:
                columns = find(header, "student", "points", "reason")
                for row in rows:
                    if any(row[len(header) :]):
                        raise csv.Error(f"line {reader.line_num} has more cells than the header")
                    cells = (*row, *[""] * len(header))
                    name, points, reason = [*(cells[index] for index in columns), ""][:3]
                    if row != header:
                        yield reader.line_num, name, points, reason
                return
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(
            f"{path}: {error}. Put quotes round any cell that holds the separator."
        ) from None
    if "".join(lines).strip():
        raise InputError(f"{path} has no header. Make its first line: {HEADER.strip()}")


def _header(rows: Iterator[tuple[str, ...]]) -> tuple[str, ...] | None:
    try:
        for _, row in zip(range(MAX_TITLE_ROWS), rows):
            if len(find(row, "student")) == len(find(row, "points")) == 1:
                return row
    except csv.Error:  # quotes that make no sense with this separator
        pass
    return None
