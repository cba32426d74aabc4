"""Grades a class into a results folder, running again only the code whose score could differ.

Each student's files are written as soon as their record is known, and only their `Grade` is kept
in memory. Every run makes all reports again, so none can stay stale or damaged.
"""

import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from grader import __version__
from grader.cache import digest, grader_digest, write_atomically
from grader.course.bank import Bank
from grader.course.folder import Course
from grader.grading.grade import grade
from grader.grading.parallel import in_parallel
from grader.grading.prepare import load_bank
from grader.intake.submission import Submission
from grader.lms.formats import Mark
from grader.lms.uploads import Uploads, write_uploads
from grader.report import html, table
from grader.report.data import to_json
from grader.result import Result
from grader.sandbox.backend import Sandbox

from . import pages, reports
from .deadline import Deadline, Lateness
from .directory import Directory
from .flags import Flag, Flagger
from .folder import ResultsFolder, update
from .overview import Overview, survey
from .records import Basis, Drafts, Grade, Record, to_grade, with_final_mark
from .sheets.entries import StaffSheets
from .submissions import (
    Job,
    is_foreign,
    read_submissions,
    refuse_another_course,
    within_cut_off,
    yet_to_hand_in,
)

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


class Outputs(NamedTuple):
    overview: Overview
    changes: list[str]
    uploads: Uploads
    regraded: int  # how many submissions had to be graded


def grade_class(job: Job, sandbox: Sandbox, progress: Progress) -> Outputs:
    results, settings = job.results, job.course.settings
    results.refuse_if_foreign()
    bank = load_bank(job.course, sandbox)
    submissions = read_submissions(job, bank, up_to={})
    refuse_another_course(submissions, bank.functions, job)
    directory = Directory({each.student: each.origin for each in submissions})
    sheets = StaffSheets(results.path, directory, settings.manual, settings.late)
    entries = sheets.entries(yet_to_hand_in(job.gradebook, submissions))
    extensions = {student: each.due for student, each in entries.items() if each.due}
    if deadline := settings.late and Deadline(settings.late, extensions):
        submissions = within_cut_off(submissions, deadline, job, bank)
    students = [each.student for each in submissions]
    neighbours = dict(zip(students, zip(["", *students], [*students[1:], ""])))
    with results.claim(job.course, job.force) as secret:
        sheets.make_ready(students)
        results.set_aside_all_but(students)
        flagger = Flagger(submissions, job, bank.functions)
        grades, regraded = {}, 0
        for record, is_new in _records(job, sandbox, bank, secret, submissions, progress):
            student, origin = record.grade.student, record.grade.origin
            lateness = deadline.lateness(student, origin) if deadline else Lateness(origin.late)
            marked = with_final_mark(record.grade, settings.manual, entries[student], lateness)
            flags = flagger.flags(record, marked)
            grades[student] = replace(marked, flags=tuple(flag.text for flag in flags))
            _write_student(results, record, marked, flags, neighbours[student])
            regraded += is_new
        return Outputs(*_write_class(job, bank, [grades[each] for each in students]), regraded)


def _records(
    job: Job,
    sandbox: Sandbox,
    bank: Bank,
    secret: str,
    submissions: Sequence[Submission],
    progress: Progress,
) -> Iterator[tuple[Record, bool]]:
    """Each with whether it is new. Those that still stand come first."""
    common, stale = _basis(job.course, sandbox, secret), []
    for each in submissions:
        saved = job.results.saved(each.student)
        if not saved or not _stands(saved, each, _basis_of(each, common), job.force):
            stale.append(each)
            continue
        if saved.submission != each:
            saved = replace(saved, grade=replace(saved.grade, origin=each.origin), submission=each)
            job.results.save(saved)
        yield saved, False
    if any(not each.problem for each in stale):
        bank = load_bank(job.course, sandbox, secret)

    def work(own: Sandbox, submission: Submission) -> Result:
        result = grade(bank, submission, own)
        if result.score == 0 and is_foreign(submission, job.course) and not job.force:
            problem = (
                f"It scores 0, but was made from the handout of another course "
                f"({submission.course_id}). Grade it with that course, or add --force."
            )
            return grade(bank, replace(submission, problem=problem), own)
        return result

    for each, result in progress(in_parallel(sandbox, stale, work, job.jobs), len(stale)):
        drafts = Drafts(html.details(result), table.details(result), pages.listing(each, result))
        scored = to_grade(each, result, _basis_of(each, common))
        record = Record(scored, each, result=result, drafts=drafts)
        job.results.save(record)
        yield record, True


def _stands(saved: Record, submission: Submission, basis: Basis, force: bool) -> bool:
    """A blank that is our fault is always tried again, and any other blank when forced."""
    is_settled = not saved.result.is_grader_error and not (force and saved.grade.score is None)
    graded = replace(saved.submission, origin=submission.origin, flags=submission.flags)
    return is_settled and graded == submission and saved.grade.basis == basis


def _basis_of(submission: Submission, common: Basis) -> Basis:
    code = msgspec.json.encode([submission.entry, submission.files], order="sorted")
    return replace(common, submission=digest([code])[:16])


def _basis(course: Course, sandbox: Sandbox, secret: str) -> Basis:
    packages = ""
    if course.settings.packages:
        from importlib.metadata import version

        packages = ", ".join(f"{name} {version(name)}" for name in course.settings.packages)
    return Basis(
        submission="",
        course=course.digest,
        secret=digest([secret])[:16],
        grader=f"{__version__}+{grader_digest()[:16]}",
        python=platform.python_version(),
        sandbox=sandbox.name,
        packages=packages,
    )


def _write_student(
    results: ResultsFolder,
    record: Record,
    marked: Grade,
    flags: Sequence[Flag],
    around: Sequence[str],
) -> None:
    student, drafts, submission = marked.student, record.drafts, record.submission
    result = replace(record.result, final=marked.final)
    update(results.feedback(student, "json"), to_json(result))
    update(results.feedback(student, "txt"), table.render(result, details=drafts.text))
    update(results.feedback(student, "html"), html.render(result, drafts.html))
    update(results.staff_page(student), pages.student_page(marked, result, drafts, flags, around))
    results.write_sources(student, submission.files or submission.found)


def _write_class(job: Job, bank: Bank, grades: list[Grade]) -> tuple[Overview, list[str], Uploads]:
    results = job.results
    marks = [
        Mark(g.student, g.origin, g.final_score, g.final_max_score, bool(g.lateness.penalty))
        for g in grades
    ]
    uploads = write_uploads(results.path, job.gradebook, marks, results.feedback)
    overview = survey(bank, grades, results.result_of, uploads.filled)
    changes = reports.changes(results.last_grades(), grades)
    files = {"changes.txt": "\n".join([*changes, ""])} if changes else {}
    if uploads.filled:
        notes = reports.gradebook_notes(uploads.filled) or ["", "Every student matched."]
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
    return overview, changes, uploads
