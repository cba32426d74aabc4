"""Points that staff add or take away by hand, kept in the results folder's adjustments.csv."""

import csv
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from grader.course.bank import total
from grader.errors import InputError
from grader.gradebook.book import Row
from grader.gradebook.cells import find, number, pick
from grader.gradebook.table import find_table, read_bounded
from grader.intake.names import file_stem, fold
from grader.text import did_you_mean

HEADER = "student,points,reason\n"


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


def _rows(path: Path) -> list[tuple[int, str, str, str]]:
    if not path.is_file():
        raise InputError(f"{path} is not a CSV file. Replace it.")
    try:
        text = read_bounded(path).decode("utf-8-sig")
        table = find_table(text, _is_header, strict=True)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(f"{path}: {error}. Look for a stray quote mark.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not table:
        if text.strip():
            raise InputError(f"{path} has no header. Make its first line: {HEADER.strip()}")
        return []
    student, points, *reasons = find(table.header, "student", "points", "reason")
    return [
        (line, row[student], row[points], "; ".join(pick(row, reasons)))
        for line, row in table.rows.items()
    ]


def _is_header(row: Row) -> bool:
    return len(find(row, "student")) == len(find(row, "points")) == 1
