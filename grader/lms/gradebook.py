"""The instructor's export from an LMS: read, filled in with marks, and written for upload."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.names import readable
from grader.intake.submission import Submission
from grader.lms import PLATFORMS, sheet_of
from grader.lms.columns import choose_column, points_of
from grader.lms.formats import Column, Entry, Mark, Sheet
from grader.lms.roster import Roster, label
from grader.lms.table import Row, find_table, number, read_bounded, squashed

_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",  # Blackboard's tab-separated download
    codecs.BOM_UTF16_BE: "utf-16",
}
_EXPORTS = (
    "the CSV that Canvas, Blackboard or Brightspace exports from its gradebook, or the grading "
    "worksheet of a Moodle assignment"
)
_EXCUSED = ("ex", "excused", "exempt", "exempted")
_STARTS_A_FORMULA = ("=", "+", "-", "@")
_INERT_KEY = re.compile(r"[-+@][\w.@ -]*")  # it calls nothing, and the import must see it unchanged


class Gradebook(Struct, frozen=True):
    sheet: Sheet
    roster: Roster
    column: Column
    points: float
    separator: str
    encoding: str

    def annotate(self, submission: Submission) -> Submission:
        """Adds what the export says of the student: other names, and perhaps a time."""
        origin = submission.origin
        match = self.roster.match(submission.student, origin)
        if match.doubt:
            return submission
        entry, *teammates = match.entries
        if not teammates:
            aliases = map(readable, filter(None, (*origin.aliases, *entry.aliases, entry.name)))
            origin = replace(origin, aliases=tuple(dict.fromkeys(aliases)))
        submission = replace(submission, origin=origin)
        if origin.platform != self.sheet.platform:
            return submission
        annotate = PLATFORMS[origin.platform].annotate
        return annotate(submission, entry) if annotate else submission


class Filled(Struct, frozen=True):
    content: bytes  # the file to upload
    changes: tuple[str, ...]  # existing grades that would change, and grades above the maximum
    absent: tuple[str, ...]  # roster entries with no submission
    unmatched: tuple[str, ...]  # submissions that were given no row, and why
    kept: tuple[str, ...]  # rows whose grade stays as it is despite a submission, and why
    written: int  # how many grades the upload holds
    off_roster: tuple[str, ...] = ()  # the students whom `unmatched` is about


def read_gradebook(path: Path, column: str | None, title: str) -> Gradebook:
    """`column` is the heading, title or id of the assignment. `title` is the course's, a hint."""
    try:
        text, encoding = _decode(read_bounded(path))
        sheet, separator = _sheet(text)
        chosen = choose_column(sheet, column, title)
        points = points_of(chosen, sheet)
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Name {_EXPORTS}.") from error
    except (csv.Error, UnicodeError) as error:
        raise InputError(f"{path} is damaged ({error}). Export it again.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if separator not in sheet.separators:
        separator = ","
    if separator != "\t" and encoding == "utf-16":
        encoding = "utf-8-sig"
    roster = Roster(sheet, PLATFORMS[sheet.platform])
    return Gradebook(sheet, roster, chosen, points, separator, encoding)


def _decode(data: bytes) -> tuple[str, str]:
    """Bytes that are not UTF-8 are escaped, so that they go back into the upload as they came."""
    encoding = next((name for mark, name in _ENCODINGS.items() if data.startswith(mark)), "utf-8")
    return data.decode(encoding, "surrogateescape"), encoding


def _sheet(text: str) -> tuple[Sheet, str]:
    table = find_table(text, lambda header: sheet_of(header, []), strict=False)
    if not table:
        raise InputError(f"it has no gradebook's header row. Use {_EXPORTS}, saved as CSV.")
    sheet = sheet_of(table.header, list(table.rows.values()))
    if not sheet or not sheet.roster:
        raise InputError("it lists no students. Export it again with the whole class.")
    return sheet, table.separator


def fill(gradebook: Gradebook, marks: Sequence[Mark]) -> Filled:
    """A student with no new grade gets no row: a blank cell would erase a grade."""
    matched, unmatched, mentioned = _match(gradebook, marks)
    sheet = gradebook.sheet
    roster = dict.fromkeys(sheet.roster)
    grades: dict[Entry, str] = {}
    changes, kept, written = [], [], 0
    for entry in filter(matched.__contains__, roster):
        mark, old = matched[entry], entry.cells[gradebook.column.index]
        if reason := _reason_to_keep(entry, old, mark, sheet):
            kept.append(f"{label(entry)} {reason}.")
            if old and old.upper() == sheet.excused:
                grades[entry] = old
            continue
        new, excess = _within_maximum(_scaled(mark, gradebook), gradebook)
        grades[entry] = new
        if excess:
            changes.append(f"{label(entry)}: {excess}.")
        written += 1
        if not re.fullmatch(sheet.no_grade, old) and number(old) != number(new):
            changes.append(f"{label(entry)}: {readable(old)} becomes {new}.")
    absent = tuple(
        label(entry) for entry in roster if entry not in mentioned and not entry.is_dummy
    )
    placed = {mark.student for mark in matched.values()}
    off_roster = tuple(mark.student for mark in marks if mark.student not in placed)
    content = _upload_file(gradebook, grades)
    return Filled(
        content, tuple(changes), absent, tuple(unmatched), tuple(kept), written, off_roster
    )


def _match(
    gradebook: Gradebook, marks: Sequence[Mark]
) -> tuple[dict[Entry, Mark], list[str], set[Entry]]:
    """Each row's one mark; a sentence for each mark with no row; every row that may have one."""
    claims: dict[Entry, list[Mark]] = defaultdict(list)
    unmatched, mentioned = [], set[Entry]()
    for mark in marks:
        match = gradebook.roster.match(mark.student, mark.origin)
        mentioned.update(match.entries)
        if match.doubt:
            unmatched.append(f"{mark.student} {match.doubt}. Enter that grade by hand.")
            continue
        for entry in match.entries:
            claims[entry].append(mark)
    matched = {}
    for entry, rivals in claims.items():
        if len(rivals) > 1:
            students = " and ".join(mark.student for mark in rivals)
            unmatched.append(f"{students} each match {label(entry)}. Enter that grade by hand.")
        else:
            matched[entry] = rivals[0]
    return matched, unmatched, mentioned


def _reason_to_keep(entry: Entry, old: str, mark: Mark, sheet: Sheet) -> str:
    if squashed(old) in _EXCUSED:
        return "is excused"
    if entry.locked or (old and old.upper() == sheet.locked):
        return "has a grade that the LMS does not let an upload change"
    return "has no score yet" if mark.score is None else ""


def _scaled(mark: Mark, gradebook: Gradebook) -> Decimal:
    score, most, points = (Decimal(str(n)) for n in (mark.score, mark.max_score, gradebook.points))
    return (score * points / most if most else most).quantize(Decimal("0.01"), ROUND_HALF_UP)


def _within_maximum(grade: Decimal, gradebook: Gradebook) -> tuple[str, str]:
    """The grade to upload, and what to tell staff if a bonus took it above the maximum."""
    points = Decimal(str(gradebook.points))
    text, most = _spelt(grade, gradebook), _spelt(points, gradebook)
    if grade <= points:
        return text, ""
    excess = f"{text} is above the maximum of {most}"
    if gradebook.sheet.skips_excess:
        return most, f"{excess}, which the LMS would skip, so the upload gives {most}"
    return text, f"{excess}; it is uploaded as it is, and the LMS may cap it"


def _spelt(grade: Decimal, gradebook: Gradebook) -> str:
    """With the export's own decimal mark."""
    text = f"{grade.normalize():f}"
    return text.replace(".", ",") if re.search(r",\d*$", gradebook.column.points) else text


def _upload_file(gradebook: Gradebook, grades: Mapping[Entry, str]) -> bytes:
    """It holds no other assignment, so an old export cannot revert other marks."""
    sheet, column = gradebook.sheet, gradebook.column.index
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=gradebook.separator,
        quoting=csv.QUOTE_ALL if sheet.quote_all else csv.QUOTE_MINIMAL,
    )
    rows: list[tuple[Row, str]] = [(row, row[column]) for row in (sheet.header, *sheet.preamble)]
    rows += [(entry.cells, grade) for entry, grade in grades.items()]
    for row, grade in rows:
        writer.writerow(
            _as_text(grade if index == column else row[index], index in sheet.labels)
            for index in (*sheet.needed, column, *sheet.closing)
        )
    return text.getvalue().encode(gradebook.encoding, "surrogateescape")


def _as_text(cell: str, is_label: bool) -> str:
    """Staff open the file in a spreadsheet, and students choose their own names."""
    if cell.startswith(_STARTS_A_FORMULA) and (is_label or not _INERT_KEY.fullmatch(cell)):
        return f"'{cell}"
    return cell
