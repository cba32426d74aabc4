"""Which of an export's assignments is this one, and what it is out of."""

import re

from grader.errors import InputError
from grader.intake.names import fold, readable
from grader.lms.formats import Column, Sheet
from grader.lms.table import number, squashed

# Any assignment may be called these, so they say nothing of which one it is.
_COMMON_WORDS = frozenset(
    "a and assignment exercise homework hw in lab of pa project task the".split()  # noqa: SIM905
)


def choose_column(sheet: Sheet, wanted: str | None, title: str) -> Column:
    if not sheet.columns:
        raise InputError("it has no assignment's column. Create the assignment, then export again.")
    found = _named(sheet, wanted) if wanted else _obvious(sheet.columns, title)
    if len(found) == 1:
        return found[0]
    if not wanted:
        cause = "it is not obvious which column is this assignment's"
    else:
        cause = f'{"more than one" if found else "no"} assignment is called "{wanted}"'
    headings = "".join(f"\n  {readable(sheet.header[c.index])}" for c in found or sheet.columns)
    raise InputError(f"{cause}. Name one of these with --column:{headings}")


def points_of(column: Column, sheet: Sheet) -> float:
    if column.unusable:
        raise InputError(f'"{column.title}" {column.unusable}')
    points = number(column.points)
    if points is None or points <= 0:
        raise InputError(
            f'"{column.title}" is out of "{column.points}" points, so marks cannot be scaled to '
            "it. Give the assignment its points in the LMS, and use the export as it comes."
        )
    if sheet.groups_digits and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", column.points):
        raise InputError(
            f'"{column.title}" is out of "{column.points}" points, which may be {points:g} or '
            f"{points * 1000:g}. Write it there without the separator."
        )
    return points


def _named(sheet: Sheet, wanted: str) -> list[Column]:
    exact = [column for column in sheet.columns if sheet.header[column.index] == wanted]
    return exact or [
        column
        for column in sheet.columns
        if squashed(wanted) in map(squashed, (sheet.header[column.index], column.title, column.id))
    ]


def _obvious(columns: tuple[Column, ...], title: str) -> list[Column]:
    """The only column; or the only one on the course's topic, if it says nothing else."""
    if len(columns) == 1:
        return list(columns)
    topic = _words(title) | {"maze"}
    related = [column for column in columns if _words(column.title) & topic]
    if len(related) != 1 or not _words(related[0].title) <= topic:
        return []
    ours, theirs = (set(re.findall(r"\d+", text)) for text in (title, related[0].title))
    says_enough = "maze" in _words(related[0].title) or _words(related[0].title) == _words(title)
    return related if says_enough and not (ours and theirs - ours) else []


def _words(title: str) -> set[str]:
    return {
        word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", fold(title))
    } - _COMMON_WORDS
