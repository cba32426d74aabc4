"""The staff's pages: the class report, and one page for each student."""

from collections import Counter
from collections.abc import Sequence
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
# The label of each, and what to do about its students.
FILTERS = {
    "blank": ("blank: not graded", "These stay out of the gradebook. Each page says what to do."),
    "awaiting": ("blank: awaiting marks", "Fill in their rows of marks.csv, and grade again."),
    "flagged": ("flagged", "A flag never changes a score. Each page says what to do."),
    "late": ("late", "To give more time, add a row to extensions.csv and grade again."),
    "untimed": ("with no trustworthy time", NO_TIME),
    "unattempted": ("not attempted", "These left at least one exercise undone."),
    "unlisted": ("not on the roster", "Enter their grades by hand. gradebook.txt says why."),
    "absent": ("not in the download", "These are on the roster. The upload leaves them alone."),
}


class _Row(NamedTuple):
    student: str
    grade: Grade | None  # None for someone who is only on the roster
    tags: list[str]


class _File(NamedTuple):
    path: str
    link: str
    lines: Markup
    is_cut: bool


def class_report(overview: Overview) -> str:
    unlisted = set(overview.not_on_roster)
    rows = [_Row(each.student, each, _tags(each, unlisted)) for each in overview.students]
    rows += [_Row(name, None, ["absent"]) for name in overview.not_in_download]
    return _render(
        "class.html",
        overview=overview,
        filters=FILTERS,
        counts=Counter(tag for row in rows for tag in row.tags),
        rows=sorted(rows, key=lambda row: name_order(row.student)),
        plain_letters=PLAIN_LETTERS,
    )


def _tags(grade: Grade, unlisted: set[str]) -> list[str]:
    """The filters and the topics that show this student."""
    applies = {
        "blank": grade.score is None,
        "awaiting": grade.is_awaiting_marks,
        "flagged": grade.flags,
        "late": grade.lateness.is_late,
        "untimed": grade.lateness.doubt,
        "unattempted": grade.not_attempted,
        "unlisted": grade.student in unlisted,
    }
    topics = dict.fromkeys(f"topic:{loss.topic}" for loss in grade.losses)
    return [*filter(applies.get, applies), *topics]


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
        files.append(_File(path, link, _numbered(lines[:MOST_LINES], blamed), is_cut))
    return _render("code.html", files=files)


def _numbered(lines: Sequence[Markup], blamed: set[int]) -> Markup:
    """`blamed` are the lines at which it crashed or does not parse."""
    kinds = ("line blamed" if n in blamed else "line" for n in range(1, len(lines) + 1))
    return Markup("".join(map('<span class="{}">{}\n</span>'.format, kinds, map(str, lines))))


@cache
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
