"""Grades a class into a results folder, doing again only what has changed."""

import platform
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from grader import __version__
from grader.cache import digest, grader_digest, write_atomically
from grader.course.folder import Course
from grader.errors import InputError
from grader.gradebook import Filled, Gradebook
from grader.grading.grade import grade
from grader.grading.parallel import in_parallel
from grader.grading.prepare import load_bank
from grader.intake.submission import Submission
from grader.intake.whole_class import read_class
from grader.result import Result
from grader.sandbox.backend import Sandbox
from grader.shape import shape

from . import reports
from .adjustments import HEADER, read_adjustments
from .changes import changes_since
from .flags import flagged
from .folder import ResultsFolder
from .overview import Overview, survey
from .row import Basis, Record, Row, to_row
from .uploads import write_feedback_zip, write_gradebook

Progress = Callable[[Iterable[Any], int], Iterable[Any]]
PLAINLY_FOREIGN = 5  # submissions, none of which so much as names a graded function


class Job(NamedTuple):
    course: Course
    submissions: Path
    results: ResultsFolder
    gradebook: Gradebook | None
    jobs: int | None
    force: bool


class Done(NamedTuple):
    overview: Overview
    regraded: int
    changes: list[str]
    filled: Filled | None


def grade_class(sandbox: Sandbox, job: Job, progress: Progress) -> Done:
    course, results = job.course, job.results
    results.refuse_if_foreign()
    bank = load_bank(course, sandbox)
    exclude = [results.path, course.reference]
    submissions = read_class(job.submissions, bank.functions, results.overrides, exclude)
    foreign = _foreign(submissions, bank.functions, job)
    adjustments = read_adjustments(results.adjustments, [each.student for each in submissions])
    with results.claim(course, job.force) as secret:
        rows, regraded = _grade_all(sandbox, job, submissions, secret, foreign, progress)
        rows = [
            replace(row, adjustment=change.points, adjustment_reason=change.reason)
            if (change := adjustments.get(row.student))
            else row
            for row in rows
        ]
        rows = flagged(rows, course, foreign)
        overview = survey(bank, sandbox.name, rows, results.result_of)
        changes = changes_since(results.path / "report.json", rows)
        results.set_aside_all_but([row.student for row in rows])
        write_feedback_zip(results, rows, always=job.gradebook is not None)
        filled = write_gradebook(results, job.gradebook, rows) if job.gradebook else None
        files = {} if results.adjustments.exists() else {results.adjustments.name: HEADER}
        if filled:
            notes = reports.gradebook_notes(filled) or ["", "Every student matched."]
            files["gradebook.txt"] = "\n".join([*notes[1:], ""])
        if changes:
            files["changes.txt"] = "\n".join([*changes, ""])
        for name, content in (files | reports.files(overview)).items():
            write_atomically(results.path / name, content.encode())
    return Done(overview, regraded, changes, filled)


def _grade_all(
    sandbox: Sandbox,
    job: Job,
    submissions: Sequence[Submission],
    secret: str,
    foreign: dict[str, str],
    progress: Progress,
) -> tuple[list[Row], int]:
    common = _basis(sandbox, job.course, secret)
    bases = {each.student: replace(common, submission=_hash(each)) for each in submissions}
    rows: dict[str, Row] = {}
    for submission in submissions:
        saved = job.results.saved(submission.student)
        if saved and saved.row.basis == bases[submission.student] and _stands(saved, submission):
            rows[submission.student] = replace(saved.row, origin=submission.origin)
    stale = [each for each in submissions if each.student not in rows]
    bank = load_bank(job.course, sandbox, secret if stale else "")

    def work(own: Sandbox, submission: Submission) -> Result:
        result = grade(bank, submission, own)
        if result.score == 0 and submission.student in foreign and not job.force:
            problem = (
                f"It scores 0, but was made from the handout of another course "
                f"({foreign[submission.student]}). Grade it with that course, or add --force."
            )
            return grade(bank, replace(submission, problem=problem), own)
        return result

    for submission, result in progress(in_parallel(sandbox, stale, work, job.jobs), len(stale)):
        row = to_row(
            submission, result, bases[submission.student], shape(submission.files.values())
        )
        job.results.save(Record(row, submission), result)
        rows[submission.student] = row
    return [rows[each.student] for each in submissions], len(stale)


def _stands(saved: Record, submission: Submission) -> bool:
    """A blank that is not the submission's own fault is always tried again."""
    is_settled = saved.row.score is not None or bool(submission.problem)
    return is_settled and replace(saved.submission, origin=submission.origin) == submission


def _hash(submission: Submission) -> str:
    return digest([msgspec.json.encode([submission.entry, submission.files], order="sorted")])[:16]


def _basis(sandbox: Sandbox, course: Course, secret: str) -> Basis:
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


def _foreign(
    submissions: Sequence[Submission], functions: Sequence[str], job: Job
) -> dict[str, str]:
    """Who used another course's handout. If most did, it is the course that is wrong."""
    ours = job.course.settings.id
    foreign = {s.student: s.course_id for s in submissions if s.course_id not in ("", ours)}
    sources = ["\n".join(each.files.values()) for each in submissions if each.files]
    stamped = sum(bool(each.course_id) for each in submissions)
    problem = ""
    if 2 * len(foreign) > stamped and 3 * len(foreign) > len(sources):
        [(theirs, _)] = Counter(foreign.values()).most_common(1)
        problem = f"were made from the handout of another course ({theirs}, not {ours})"
    elif len(sources) >= PLAINLY_FOREIGN and not any(f in s for s in sources for f in functions):
        problem = f"seem to be for another course: none has {' or '.join(functions)}"
    if problem and not job.force:
        raise InputError(
            f"The submissions in {job.submissions} {problem}. Nothing was graded. "
            "Name that course with --course DIR, or add --force."
        )
    return foreign
