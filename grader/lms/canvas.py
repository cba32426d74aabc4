"""Canvas. Its download is flat, `<name>[_LATE]_<user id>_<attachment id>_<file name>`."""

import io
import json
import re
import textwrap
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from grader.intake.names import code_stem, fold, is_archive
from grader.intake.submission import Origin
from grader.intake.tree import Entries
from grader.lms import formats
from grader.lms.formats import Column, Entry, Feedback, Mark, Match, Sheet, Upload
from grader.lms.roster import only
from grader.lms.table import Row, find, number, pick, squashed
from grader.text import listed

_FILE = r"(?:(?P<attachment>[1-9][0-9]*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))$"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{{5}})_{_FILE}", re.S)
_AFTER_A_NAME = re.compile(rf"(?=(?P<late>_LATE|_late)?_(?P<id>[0-9]+)_{_FILE})", re.S)
_QUIZ = re.compile(r"([\w-]*?)([0-9]+)_question_[0-9]+_[0-9]+_(.+)", re.S)
_DATE = re.compile(r"20[0-9]{2}_[0-9]{1,2}_[0-9]{1,2}\b|[0-9]+_[0-9]{1,2}_[0-9]+\.\w+$")
_MAX_READINGS = 8
_YEAR = re.compile(r"20[1-4][0-9]")
_ASSIGNMENT = re.compile(r"(?P<title>.*?) ?\((?P<id>[0-9]+)\)", re.S)
_POINTS_POSSIBLE = "    Points Possible"  # indented as in an export
# The kinds of file that feedback can be made into, best first.
_CARRIERS = (".zip", ".html", ".py", ".pyw", ".ipynb", ".txt", ".md", "")


class _Reading(Struct, frozen=True):
    """One way to take an entry's name apart. A group's name and a file's may hold numbers too."""

    name: str  # empty if the assignment is anonymous
    id: str
    file: str
    attachment: str = ""  # empty where Canvas takes no feedback
    late: bool = False
    rivals: tuple[str, ...] = ()  # other ids on the roster that the name could hold


def uploads(entries: Entries, export: Sheet | None) -> Iterator[Upload]:
    roster = {entry.id: entry.name for entry in export.roster} if export else {}
    readings = {entry: found for entry in entries if (found := _readings(entry, roster))}
    usual = {len(found[0].attachment) for found in readings.values() if len(found) == 1}
    chosen = {entry: _likeliest(found, roster, usual) for entry, found in readings.items()}
    # Of a student's files, the one whose name the feedback will take.
    carriers = {r.id: r for r in sorted(chosen.values(), key=_fitness_for_feedback)}
    for entry, reading in chosen.items():
        origin = Origin(
            "canvas",
            reading.id,
            reading.name,
            late=reading.late,
            marks_late="_question_" not in entry,
            upload_id=carriers[reading.id].attachment,
            upload_suffix=_suffix(carriers[reading.id]),
            other_ids=reading.rivals,
        )
        student = formats.student_name(reading.name or "anon", reading.id)
        is_work = code_stem(reading.file) or is_archive(reading.file)
        chance = not is_work or len(reading.id) < 3 or 0 < len(reading.attachment) < 3
        yield Upload(entry, student, origin, entries[entry], reading.file, may_be_chance=chance)


def _readings(entry: str, roster: dict[str, str]) -> list[_Reading]:
    if anonymous := _ANONYMOUS.match(entry):
        return [_reading("", anonymous)]
    found = [
        _reading(entry[: match.start()] or match["id"], match)
        for match in islice(_AFTER_A_NAME.finditer(entry), _MAX_READINGS)
        if match["id"] in roster or not _DATE.match(entry, match.start("id"))
    ]
    quiz = _QUIZ.fullmatch(entry)
    if quiz and not any(len(each.name) < quiz.end(2) for each in found):
        return [_quiz_reading(quiz, roster)]
    return found


def _reading(name: str, match: re.Match[str]) -> _Reading:
    file = match["file"] or match["typed"]
    return _Reading(name, match["id"], file, match["attachment"] or "", bool(match["late"]))


def _quiz_reading(match: re.Match[str], roster: dict[str, str]) -> _Reading:
    """The id follows the name with no gap, and a name may itself end in digits."""
    name, digits, file = match.groups()
    cuts = (n for n in range(len(digits)) if digits[n:] in roster)
    cut = next((n for n in cuts if roster[digits[n:]].endswith(digits[:n])), 0)
    return _Reading(name + digits[:cut] or digits, digits[cut:], file)


def _likeliest(readings: list[_Reading], roster: dict[str, str], usual: set[int]) -> _Reading:
    """The roster decides if it can; failing that, the lengths of the other attachments' ids."""

    def is_named_so(reading: _Reading) -> bool:
        return re.sub(r"\W", "", fold(roster.get(reading.id, ""))) == fold(reading.name)

    def likelihood(each: _Reading) -> tuple[bool, ...]:
        could_be_a_label = len(each.id) < 4 or _YEAR.fullmatch(each.id)  # team_101, cs_2027
        return (
            is_named_so(each),
            each.id in roster,
            each.late,  # the mark stands just before the id
            len(each.id) > 2,
            len(each.attachment) in usual,
            not could_be_a_label and len(each.attachment) >= len(each.id),
        )

    best = max(readings, key=likelihood)
    if best.late or is_named_so(best):
        return best
    return replace(best, rivals=tuple({r.id: r for r in readings if r.id in roster}))


def sheet(header: Row, rows: Sequence[Row]) -> Sheet | None:
    names, ids = find(header, "Student", "LastName", "FirstName"), find(header, "ID")
    if not names or not ids:
        return None
    rows = [_with_whole_id(row, ids[0]) for row in rows]
    sis = find(header, "SIS User ID", "SIS Login ID", "Integration ID")
    points = (row for row in rows if squashed(row[names[0]]) == squashed(_POINTS_POSSIBLE))
    possible = next(points, ("",) * len(header))
    students = {row: ", ".join(pick(row, names)) for row in rows if pick(row, ids + sis)}
    roster = tuple(
        Entry(row, row[ids[0]], name, pick(row, sis), is_dummy=name == "Student, Test")
        for row, name in students.items()
    )
    return Sheet(
        "canvas",
        header,
        tuple(filter(None, map(_column, range(len(header)), header, possible))),
        roster,
        needed=(*names, *ids, *sis, *find(header, "Root Account", "Section")),
        labels=(*names, *find(header, "Section")),
        preamble=(tuple(_POINTS_POSSIBLE if i == names[0] else c for i, c in enumerate(possible)),),
        separators=",;",
        excused="EX",
        locked="N/A",
    )


def _with_whole_id(row: Row, index: int) -> Row:
    """The column has blank cells, so pandas saves 4821 as 4821.0."""
    return (*row[:index], row[index].removesuffix(".0"), *row[index + 1 :])


def _column(index: int, heading: str, points: str) -> Column | None:
    if match := _ASSIGNMENT.fullmatch(heading):
        return Column(index, match["title"], match["id"], points)
    return Column(index, heading, "", points) if number(points) else None


def match(origin: Origin, rows_with: formats.Find) -> Match:
    if not origin.name:
        return Match(doubt="is anonymous, and Canvas's export does not say who that is")
    ids = dict.fromkeys((origin.id, *origin.other_ids))
    return only(tuple(entry for each in ids for entry in rows_with("id", each)))


def feedback(origin: Origin, files: Feedback) -> tuple[str, bytes] | None:
    """Canvas gives it the name of the student's own file, so it must be a file of that kind."""
    suffix = origin.upload_suffix
    if not origin.upload_id or suffix not in _CARRIERS:
        return None
    # Canvas takes the first two fields that are all digits as the ids, so the name must be none.
    name = re.sub(r"[\W_]", "", origin.name)[:50]
    if not name.strip("0123456789") or name == "anon":
        name = f"student{name}" if origin.name else "anon"
    return f"{name}_{origin.id}_{origin.upload_id}_feedback{suffix}", _as_a(suffix, files)


def _as_a(suffix: str, files: Feedback) -> bytes:
    text = f"This is the feedback on your work. Canvas names it after your file.\n\n{files.text}"
    if suffix == ".zip":
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(zipfile.ZipInfo("feedback.html"), files.page, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()
    if suffix == ".ipynb":
        cell = {"cell_type": "markdown", "metadata": {}, "source": textwrap.indent(text, "    ")}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook).encode()
    prefix = {".py": "# ", ".pyw": "# ", ".md": "    "}.get(suffix, "")
    return files.page if suffix == ".html" else textwrap.indent(text, prefix).encode()


def _suffix(reading: _Reading) -> str:
    return PurePosixPath(reading.file).suffix.lower()


def _fitness_for_feedback(reading: _Reading) -> tuple[bool, ...]:
    return bool(reading.attachment), *(_suffix(reading) == suffix for suffix in _CARRIERS)


def cautions(marks: Sequence[Mark]) -> Iterator[str]:
    if late := [mark.student for mark in marks if mark.origin.late or mark.late_penalty]:
        yield (
            "If the course has a late policy in Canvas, Canvas may take its own penalty off the "
            f"grades of {listed(late, 5)}. So that nobody is penalised twice, either turn that "
            "policy off or take nothing off here."
        )


PLATFORM = formats.Platform(
    "canvas",
    uploads,
    match=match,
    feedback=feedback,
    grades_go="in Canvas, under Grades > Import",
    feedback_goes=(
        "in Canvas, under the assignment's Re-Upload Submissions (each student gets a file of the "
        "kind that they handed in, under its name)"
    ),
    cautions=cautions,
)
