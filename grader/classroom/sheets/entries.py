"""What staff have typed for each student: marks, comments, adjustments and extensions."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct

from grader.classroom.directory import Directory
from grader.course.bank import total
from grader.course.marking import Late, Manual
from grader.errors import InputError
from grader.lms.table import number
from grader.result import Adjustment, Points
from grader.text import one_line, points

from .dates import Dates
from .sheet import Line, Sheet

MARKS, EXTENSIONS, ADJUSTMENTS = SHEETS = "marks.csv", "extensions.csv", "adjustments.csv"
MOST_ERRORS = 10


class Entries(Struct):
    marks: dict[str, Points] = {}
    comments: list[str] = []
    adjustments: list[Adjustment] = []
    due: datetime | None = None


class StaffSheets:
    def __init__(
        self, folder: Path, directory: Directory, manual: Sequence[Manual], late: Late | None
    ) -> None:
        self._directory, self._manual, self._late = directory, manual, late
        self._marks = Sheet(folder / MARKS, [], [*(each.name for each in manual), "comment"])
        self._adjustments = Sheet(folder / ADJUSTMENTS, ["points"], ["reason"])
        self._extensions = Sheet(folder / EXTENSIONS, ["due"])

    def entries(self, is_awaited: Callable[[str], bool]) -> dict[str, Entries]:
        """An extension may be for someone who is enrolled and has not handed in yet."""
        matches = self._directory.matches
        self._marks.refuse_unread_columns()
        marks = list(filter(_is_filled_in, self._marks.lines(matches)))
        extensions = self._extensions.lines(matches)
        column = [line.cells["due"] for line in extensions]
        dates = Dates(column, self._late.due) if self._late else None
        extensions = [x for x in extensions if matches(x.student) or not is_awaited(x.student)]
        found: dict[str, Entries] = defaultdict(Entries)
        errors: list[str] = []
        for sheet, lines, apply in (
            (self._marks, marks, partial(_mark, self._manual)),
            (self._adjustments, self._adjustments.lines(matches), _adjust),
            (self._extensions, extensions, partial(_extend, dates)),
        ):
            for line in lines:
                try:
                    apply(found[self._directory.student(line.student)], line)
                except ValueError as refusal:
                    errors.append(f"{sheet.path} line {line.number}: {one_line(str(refusal))}")
                if len(errors) == MOST_ERRORS:
                    raise InputError("\n".join([*errors, "There may be more."]))
        if errors:
            raise InputError("\n".join(errors))
        return found

    def make_ready(self, students: Sequence[str]) -> None:
        """Starts any sheet that is missing, and gives each student a row in marks.csv."""
        matches = self._directory.matches
        named = [matches(line.student) for line in self._marks.lines(matches)]
        present = {each[0] for each in named if len(each) == 1}
        self._marks.grow([student for student in students if student not in present])
        for sheet in (self._adjustments, *[self._extensions] * bool(self._late)):
            if not sheet.path.exists():
                sheet.grow()


def _is_filled_in(line: Line) -> bool:
    """A spreadsheet that expects another separator saves a whole row as its first cell."""
    return any(line.cells.values()) or len(re.findall("[,;]", line.student)) > 1


def _mark(manual: Sequence[Manual], entries: Entries, line: Line) -> None:
    for each in manual:
        if not line.cells[each.name]:
            continue
        mark = _points(line.cells[each.name])
        if not 0 <= mark <= each.points:
            raise ValueError(
                f"{each.name} is {points(mark)}, and must be from 0 to {points(each.points)}. "
                f"A bonus or a penalty goes in {ADJUSTMENTS}."
            )
        if entries.marks.setdefault(each.name, mark) != mark:
            raise ValueError(f"an earlier line gives this student another {each.name}. Keep one.")
    if (comment := _words(line.cells["comment"])) and comment not in entries.comments:
        entries.comments.append(comment)


def _adjust(entries: Entries, line: Line) -> None:
    cells = line.cells
    entries.adjustments.append(Adjustment(_points(cells["points"]), _words(cells["reason"])))


def _extend(dates: Dates | None, entries: Entries, line: Line) -> None:
    if not dates:
        raise ValueError("the course has no deadline to extend. Add [late] to course.toml.")
    due = dates.read(line.cells["due"])
    if entries.due not in (None, due):
        raise ValueError("an earlier line gives this student another date. Keep one.")
    entries.due = due


def _points(text: str) -> Points:
    value = number(normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").removeprefix("+"))
    if value is None:
        raise ValueError(f"{text!r} is not points. Write a number, such as 5 or 2.5.")
    return total([value])


def _words(text: str) -> str:
    """In `ada,7,5` the 5 is half a point that a decimal comma has pushed into the next column."""
    if text in ("25", "5", "50", "75"):
        raise ValueError(f"{text!r} stands where words belong. Add a word, or write 2.5 for 2,5.")
    return text.replace("\r\n", "\n")
