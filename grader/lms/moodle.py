"""Moodle. Its download has `<name>_<number>_assignsubmission_file`, as a folder or as a prefix.

The export is the assignment's offline grading worksheet.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.intake.names import file_stem, fold
from grader.intake.submission import Origin, Submission
from grader.intake.tree import Entries
from grader.lms import formats
from grader.lms.formats import Column, Entry, Feedback, Mark, Match, Sheet, Upload
from grader.lms.roster import label, only, words
from grader.lms.table import Row, find, number, pick, squashed
from grader.lms.times import iso_time
from grader.text import listed

_ENTRY = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.S
)
_PARTICIPANT = re.compile(r"\D+([0-9]+)")
_LAST_MODIFIED = re.compile(r"([^(（]+)[(（](.+)[)）]")
# Moodle deletes these from a folder's name, after it has spelt some of them as HTML does.
_DELETED = re.compile(r"""&?(?:amp|lt|gt|quot|#0?39);|[&<>"`|':\\/\x00-\x1f]""")
_DRAFT = re.compile(r"draft|reopened|entwurf|brouillon|borrador|bozza|rascunho|草稿|下書き", re.I)
_EXTENSION = re.compile(r"Extension|20\d\d\D.*\d:\d\d")  # the only date in a status
_SCALE = "is marked on a scale. Set the assignment's grade type to Point and download it again."


def uploads(entries: Entries, export: Sheet | None) -> Iterator[Upload]:
    for entry, node in entries.items():
        if found := _ENTRY.fullmatch(entry):
            origin = Origin("moodle", found["id"] or "", found["name"])
            student = formats.student_name(origin.name, origin.id)
            yield Upload(entry, student, origin, node, found["file"])


def sheet(header: Row, rows: Sequence[Row]) -> Sheet | None:
    """Headings are in the instructor's language, so most columns can be known by their place."""
    identifier = next(iter(find(header, "Identifier")), 0)
    grade, graded_at = _grade_columns(header, rows)
    if grade == identifier or not graded_at:
        return None
    maximum = next(iter(find(header, "Maximum Grade")), min(grade + 1, len(header) - 1))
    roster = tuple(_roster(header, rows, identifier, grade, graded_at))
    points = roster[0].cells[maximum] if roster else ""
    column = Column(grade, header[grade], "", points, _SCALE if find(header, "Scale") else "")
    return Sheet(
        "moodle",
        header,
        (column,),
        roster,
        needed=(identifier,),
        closing=(graded_at,),
        groups_digits=False,
        skips_excess=True,
    )


def _grade_columns(header: Row, rows: Sequence[Row]) -> tuple[int, int]:
    """Of "Grade" and "Last modified (grade)". In most languages the second names the first."""
    for index, found in reversed([*enumerate(map(_LAST_MODIFIED.fullmatch, header))]):
        if found and (named := find(header, found[2])):
            return named[0], index
    for index in range(len(header)):
        for submitted in _twin(header, index):
            # Before that come the grade, its maximum, perhaps a workflow state, and a yes or no.
            maximum = submitted - 2
            if rows and not number(rows[0][maximum]):
                maximum -= 1
            if maximum > 2 and submitted < index:
                return maximum - 1, index
    return 0, 0


def _twin(header: Row, index: int) -> list[int]:
    """The column of the other "Last modified", if this is one of the two."""
    if not (found := _LAST_MODIFIED.fullmatch(header[index])):
        return []
    return [i for i, other in enumerate(header) if other.startswith(found[1]) and i != index][:1]


def _roster(
    header: Row, rows: Sequence[Row], identifier: int, grade: int, graded_at: int
) -> Iterator[Entry]:
    if find(header, "Identifier"):
        names, status, group = (find(header, name) for name in ("Full name", "Status", "Group"))
    else:
        names, status = [1], _status_column(rows, grade)
        group = [column + 1 for column in status if column + 1 < grade]
    numbers = find(header, "ID number", "Username")
    changeable, submitted = find(header, "Grade can be changed"), _twin(header, graded_at)
    for row in rows:
        if participant := _PARTICIPANT.fullmatch(row[identifier]):
            emails = (cell for cell in row if re.fullmatch(r"[^\s@]+@\S+", cell))
            yield Entry(
                row,
                participant[1],
                "".join(pick(row, names)),
                (*pick(row, numbers), *emails),
                _as_folder("".join(pick(row, group))),
                status="".join(pick(row, status))[:200],
                submitted_at=iso_time("".join(pick(row, submitted))),
                locked=squashed("".join(pick(row, changeable))) == "no",
            )


def _status_column(rows: Sequence[Row], grade: int) -> list[int]:
    """It comes just before the grade, or before a group. Its cells begin with a set phrase."""

    def variety(column: int) -> tuple[bool, int]:
        starts = {row[column].partition(" - ")[0] for row in rows}
        return any(not start or re.search(r"[\d@]", start) for start in starts), len(starts)

    places = [column for column in (grade - 2, grade - 1) if column > 1] or [grade - 1]
    return [min(places, key=variety)]


def _as_folder(name: str) -> str:
    return " ".join(_DELETED.sub("", fold(name)).replace("_", " ").split())


def match(origin: Origin, rows_with: formats.Find) -> Match:
    """The number is a participant's or a group's, and only the name shows which."""
    group = _as_folder(origin.name)
    if members := rows_with("group", group):
        # "Team 4/5" and "Team 45" have folders of one name.
        cells = {cell for each in members for cell in each.cells}
        spelt = sorted(cell for cell in cells if _as_folder(cell) == group)
        return Match(members, f"could be the group {' or '.join(spelt)}" if spelt[1:] else "")
    numbered = only(rows_with("id", origin.id))
    if numbered.doubt or _could_be(numbered.entries[0], origin.name):
        return numbered
    return Match(doubt=f"has the number of {label(numbered.entries[0])} but another name")


def _could_be(entry: Entry, name: str) -> bool:
    """Under blind marking the download says "Participant", as does the row's first cell."""
    theirs = words(_as_folder(name))
    ours, blind = (words(_as_folder(n)) for n in (entry.name, entry.cells[0].rstrip("0123456789")))
    return "".join(ours) in "".join(theirs) or {*ours} <= {*theirs} or {*theirs} <= {*ours, *blind}


def annotate(submission: Submission, entry: Entry) -> Submission:
    """Only the worksheet says when the work came, and whether it was ever handed in."""
    # After the state come how late it is and an extension's date, each following " - ".
    state, *remarks = re.split(r" [-–] ", entry.status)
    is_extended = any(map(_EXTENSION.search, remarks))
    is_late = any(re.search(r"\d", each) and not _EXTENSION.search(each) for each in remarks)
    advice = []
    if _DRAFT.search(state):
        advice.append("Decide whether work that was never handed in should count.")
    if is_extended:
        advice.append("Nothing is taken off for lateness; if it should be, add an adjustment.")
    elif is_late:
        advice.append("Only a [late] table or an adjustment takes points off for that.")
    is_teams = entry.group and _as_folder(submission.origin.name).startswith(entry.group)
    origin = replace(
        submission.origin,
        late=is_late,
        marks_late=bool(state),
        submitted_at="" if is_extended else entry.submitted_at,
        team=entry.group if is_teams else "",
    )
    said = (f'Moodle says "{entry.status}". {" ".join(advice)}',) if advice else ()
    return replace(submission, origin=origin, flags=submission.flags + said)


def feedback(origin: Origin, files: Feedback) -> tuple[str, bytes] | None:
    if not origin.id:
        return None
    name = file_stem(origin.name).replace("_", " ")  # Moodle splits the whole name at underscores
    return f"{name}_{origin.id}_assignsubmission_file_feedback.html", files.page


def cautions(marks: Sequence[Mark]) -> Iterator[str]:
    yield (
        "Keep to this order: Moodle skips the grade of a student whose feedback came first. If "
        'either has been uploaded before, tick "Allow updating records that have been modified '
        'more recently in Moodle than in the spreadsheet".'
    )
    if zeros := [mark.student for mark in marks if mark.score == 0]:
        yield (
            "Some versions of Moodle skip a grade of 0. If its preview leaves these out, enter "
            f"them by hand: {', '.join(zeros)}."
        )
    if late := [mark.student for mark in marks if mark.late_penalty]:
        yield (
            f"Points are already off for lateness for {listed(late, 5)}. If the assignment has "
            "grade penalties in Moodle, turn them off, so that nobody is penalised twice."
        )


PLATFORM = formats.Platform(
    "moodle",
    uploads,
    match=match,
    annotate=annotate,
    feedback=feedback,
    grades_go="in Moodle, under the assignment's Upload grading worksheet",
    feedback_goes="in Moodle, under the assignment's Upload multiple feedback files in a zip",
    cautions=cautions,
)
