"""The staff's pages: the class report, and one page for each student."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from markupsafe import Markup, escape

from grader.intake.names import file_stem
from grader.intake.submission import Submission
from grader.report.colouring import coloured
from grader.report.html import environment
from grader.result import Result
from grader.text import count, printable

from .directory import PLAIN_LETTERS, name_order, names_of
from .flags import NO_TIME, Flag
from .folder import source_name
from .overview import Overview, percent
from .records import Drafts, Grade

MOST_COLOURED = 30_000  # characters of one submission, so that none is slow to show
MOST_SHOWN = 200_000  # characters of one submission; sources/ has the rest
MOST_LINES = 3_000  # of one file


class Filter(NamedTuple):
    label: str
    students: set[str]
    advice: str


class _File(NamedTuple):
    path: str
    link: str
    lines: list[Markup]
    blamed: set[int]  # the lines at which it crashed or does not parse
    is_cut: bool


def class_report(overview: Overview) -> str:
    absent = [(name, None) for name in overview.not_in_download]
    rows = [*((grade.student, grade) for grade in overview.students), *absent]
    return _render(
        "class.html",
        overview=overview,
        filters=_filters(overview),
        rows=sorted(rows, key=lambda row: name_order(row[0])),
        plain_letters=PLAIN_LETTERS,
    )


def student_page(
    grade: Grade, result: Result, drafts: Drafts, flags: Sequence[Flag], around: Sequence[str]
) -> str:
    """`around` is the student before and the one after, or "" at either end."""
    return _render(
        "student.html",
        grade=grade,
        result=result,
        flags=flags,
        around=around,
        details=Markup(drafts.html),
        code=Markup(drafts.code),
    )


def listing(submission: Submission, result: Result) -> str:
    """The code, solver first. With no solver to grade, whatever was handed in."""
    frames = [error.frame for error in result.errors]
    for exercise in result.exercises:
        frames += exercise.smallest_failure.frames if exercise.smallest_failure else ()
        frames += [breach.frame for breach in exercise.breaches if breach.frame]
    files, used = [], 0
    texts = submission.files or submission.found
    for path in sorted(texts, key=lambda path: path != submission.entry):
        text = printable(texts[path][: max(0, MOST_SHOWN - used)])
        used += len(text)
        lines = coloured(text) if used <= MOST_COLOURED else escape(text).split("\n")
        if not lines[-1]:
            lines.pop()
        link = f"../sources/{_link(submission.student)}/{quote(source_name(path))}"
        blamed = {frame.line for frame in frames if frame and frame.file == path}
        is_cut = len(text) < len(texts[path]) or len(lines) > MOST_LINES
        files.append(_File(path, link, lines[:MOST_LINES], blamed, is_cut))
    return _render("code.html", files=files)


def _filters(overview: Overview) -> dict[str, Filter]:
    def who(grades: Iterable[Grade]) -> set[str]:
        return {grade.student for grade in grades}

    grades = overview.students
    return {
        "blank": Filter(
            "blank: not graded",
            who(overview.unsettled),
            "These have no score, and stay out of the gradebook. Each page says how to settle it.",
        ),
        "awaiting": Filter(
            "blank: awaiting marks",
            who(overview.awaiting),
            "Fill in their rows of marks.csv, and grade again.",
        ),
        "flagged": Filter(
            "flagged",
            who(grade for grade in grades if grade.flags),
            "A flag is a reason to look, and never changes a score. Each page says what to do.",
        ),
        "late": Filter(
            "late",
            who(grade for grade in grades if grade.lateness.is_late),
            "To give more time, add a row to extensions.csv and grade again.",
        ),
        "untimed": Filter(
            "with no trustworthy time", who(g for g in grades if g.lateness.doubt), NO_TIME
        ),
        "unattempted": Filter(
            "not attempted",
            who(grade for grade in grades if grade.not_attempted),
            "These left at least one exercise undone.",
        ),
        "unlisted": Filter(
            "not on the roster",
            set(overview.not_on_roster),
            "The upload has no row for these: enter their grades by hand. gradebook.txt says why.",
        ),
        "absent": Filter(
            "not in the download",
            set(overview.not_in_download),
            "These are on the roster and handed in nothing. The upload leaves them as they are.",
        ),
    }


def _link(student: str) -> str:
    return quote(file_stem(student))


def _render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    shared = environment()
    assert shared.loader
    own = FileSystemLoader(Path(__file__).with_name("templates"))
    templates = shared.overlay(loader=ChoiceLoader([own, shared.loader]))
    helpers = {
        "link": _link,
        "stem": file_stem,
        "count": count,
        "percent": percent,
        "names_of": names_of,
    }
    templates.globals = {**shared.globals, **helpers}
    return templates
