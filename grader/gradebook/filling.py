"""Marks into a gradebook: which grades are written, and what staff should know first."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from grader.gradebook.book import Entry, Filled, Gradebook, Mark
from grader.gradebook.cells import number, squashed
from grader.gradebook.roster import Roster, label
from grader.gradebook.writing import upload_file
from grader.intake.names import readable

_EXCUSED = ("ex", "excused", "exempt", "exempted")
_NO_GRADE = ("", "needsgrading", "inprogress")  # squashed, so a lone dash is one too


def fill(gradebook: Gradebook, marks: Sequence[Mark]) -> Filled:
    """A student with no new grade gets no row: a blank cell would erase a grade."""
    matched, unmatched, mentioned = _match(gradebook, marks)
    roster = dict.fromkeys(gradebook.sheet.roster)
    grades: dict[Entry, str] = {}
    changes, kept, written = [], [], 0
    for entry in filter(matched.__contains__, roster):
        mark, old = matched[entry], entry.cells[gradebook.column.index]
        if reason := _reason_to_keep(entry, old, mark):
            kept.append(f"{label(entry)} {reason}.")
            if old.upper() == "EX":  # Canvas's own spelling, which its import takes back
                grades[entry] = old
            continue
        new, excess = _within_maximum(_scaled(mark, gradebook), gradebook)
        grades[entry] = new
        if excess:
            changes.append(f"{label(entry)}: {excess}.")
        written += 1
        if squashed(old) not in _NO_GRADE and number(old) != number(new):
            changes.append(f"{label(entry)}: {readable(old)} becomes {new}.")
    absent = tuple(label(entry) for entry in roster if entry not in mentioned)
    content = upload_file(gradebook, grades)
    return Filled(content, tuple(changes), absent, tuple(unmatched), tuple(kept), written)


def _match(
    gradebook: Gradebook, marks: Sequence[Mark]
) -> tuple[dict[Entry, Mark], list[str], set[Entry]]:
    """Each row's one mark; a sentence for each mark with no row; every row that may have one."""
    roster = Roster(gradebook.sheet)
    claims: dict[Entry, list[Mark]] = defaultdict(list)
    unmatched, mentioned = [], set[Entry]()
    for mark in marks:
        match = roster.match(mark)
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


def _reason_to_keep(entry: Entry, old: str, mark: Mark) -> str:
    if squashed(old) in _EXCUSED:
        return "is excused"
    if entry.locked or squashed(old) == "n/a":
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
    return text.replace(".", ",") if "," in gradebook.column.points else text
