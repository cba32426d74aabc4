"""Everything in a results folder that is made from the records and the final marks.

Each run makes all of it again, so none of it can stay stale or damaged.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.cache import write_atomically
from grader.course.bank import Bank
from grader.lms.formats import Mark
from grader.lms.gradebook import Gradebook
from grader.lms.uploads import Uploads, write_uploads
from grader.report import html, table
from grader.report.data import to_json

from . import pages, reports
from .changes import changes_since
from .flags import Flag
from .folder import ResultsFolder, update
from .overview import Overview, survey
from .records import Grade, Record


class Outputs(NamedTuple):
    overview: Overview
    changes: list[str]
    uploads: Uploads


def write_outputs(
    results: ResultsFolder,
    bank: Bank,
    gradebook: Gradebook | None,
    records: Sequence[Record],
    grades: Sequence[Grade],
    flags: Mapping[str, Sequence[Flag]],
) -> Outputs:
    students = [grade.student for grade in grades]
    results.set_aside_all_but(students)
    neighbours = zip(["", *students], [*students[1:], ""])
    for record, grade, around in zip(records, grades, neighbours):
        _write_student(results, record, grade, flags[grade.student], around)
    marks = [
        Mark(g.student, g.origin, g.final_score, g.final_max_score, bool(g.lateness.penalty))
        for g in grades
    ]
    uploads = write_uploads(results.path, gradebook, marks, results.feedback)
    filled = uploads.filled
    overview = survey(
        bank,
        grades,
        {record.grade.student: record.result for record in records},
        not_on_roster=filled.off_roster if filled else (),
        not_in_download=filled.absent if filled else (),
    )
    changes = changes_since(results.path / "report.json", grades)
    files = {"changes.txt": "\n".join([*changes, ""])} if changes else {}
    if filled:
        notes = reports.gradebook_notes(filled) or ["", "Every student matched."]
        lines = [*reports.section("To upload", uploads.steps), *notes, ""]
        files["gradebook.txt"] = "\n".join(lines[1:])
    files |= {
        "grades.csv": reports.grades_csv(overview),
        "report.txt": reports.text(overview, "table", is_short=False),
        "index.html": pages.class_report(overview),
        "report.json": to_json(overview),  # last, since the next run's changes count from it
    }
    for name, text in files.items():
        write_atomically(results.path / name, text.encode())
    return Outputs(overview, changes, uploads)


def _write_student(
    results: ResultsFolder,
    record: Record,
    grade: Grade,
    flags: Sequence[Flag],
    around: Sequence[str],
) -> None:
    student, drafts, submission = grade.student, record.drafts, record.submission
    result = replace(record.result, final=grade.final)
    update(results.feedback(student, "json"), to_json(result))
    update(results.feedback(student, "txt"), table.render(result, details=drafts.text))
    update(results.feedback(student, "html"), html.render(result, drafts.html))
    update(results.staff_page(student), pages.student_page(record, grade, result, flags, around))
    results.write_sources(student, submission.files or submission.found)
