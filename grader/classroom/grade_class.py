"""Grades a class into a results folder, running again only the code whose score could differ."""

import platform
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from grader import __version__
from grader.cache import cached, digest, grader_digest
from grader.course.bank import Bank
from grader.course.folder import Course
from grader.grading.grade import grade
from grader.grading.parallel import in_parallel
from grader.grading.prepare import load_bank
from grader.intake.submission import Submission
from grader.report import html, table
from grader.result import Result
from grader.sandbox.backend import Sandbox

from .deadline import Deadline, Lateness
from .directory import Directory
from .final import with_final_mark
from .flags import Flagger
from .outputs import Outputs, write_outputs
from .pages import code_listing
from .records import Basis, Drafts, Record, to_grade
from .same_code.signatures import Signatures, signatures
from .sheets.entries import StaffSheets
from .submissions import Job, from_other_courses, read_submissions, within_cut_off, yet_to_hand_in

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def grade_class(job: Job, sandbox: Sandbox, progress: Progress) -> tuple[Outputs, int]:
    """Also gives how many submissions had to be graded."""
    results, settings = job.results, job.course.settings
    results.refuse_if_foreign()
    bank = load_bank(job.course, sandbox)
    submissions = read_submissions(job, bank, up_to={})
    foreign = from_other_courses(submissions, bank.functions, job)
    directory = Directory({each.student: each.origin for each in submissions})
    sheets = StaffSheets(results.path, directory, settings.manual, settings.late)
    entries = sheets.entries(yet_to_hand_in(job.gradebook, submissions))
    extensions = {student: each.due for student, each in entries.items() if each.due}
    if deadline := settings.late and Deadline(settings.late, extensions):
        submissions = within_cut_off(submissions, deadline, job, bank)
    with results.claim(job.course, job.force) as secret:
        sheets.make_ready([each.student for each in submissions])
        records, regraded = _records(job, sandbox, bank, secret, submissions, foreign, progress)
        flagger = Flagger(records, _shipped(job.course, bank), foreign, bank.functions)
        grades, flags = [], {}
        for record in records:
            student, origin = record.grade.student, record.grade.origin
            lateness = deadline.lateness(student, origin) if deadline else Lateness(origin.late)
            marked = with_final_mark(record.grade, settings.manual, entries[student], lateness)
            flags[student] = flagger.flags(record, marked)
            grades.append(replace(marked, flags=tuple(flag.text for flag in flags[student])))
        return write_outputs(results, bank, job.gradebook, records, grades, flags), regraded


def _records(
    job: Job,
    sandbox: Sandbox,
    bank: Bank,
    secret: str,
    submissions: Sequence[Submission],
    foreign: dict[str, str],
    progress: Progress,
) -> tuple[list[Record], int]:
    common, template = _basis(job.course, sandbox, secret), job.course.template_source()
    template_hash = digest([template])[:16]
    bases = {each.student: replace(common, submission=_hash(each)) for each in submissions}

    def sign(submission: Submission) -> Signatures:
        solver_last = sorted(submission.files.items(), key=lambda file: file[0] == submission.entry)
        return signatures(dict(solver_last), bank.functions, template)

    records: dict[str, Record] = {}
    for each in submissions:
        saved = job.results.saved(each.student)
        if saved and saved.grade.basis == bases[each.student] and _stands(saved, each, job.force):
            if (saved.submission, saved.template) != (each, template_hash):
                moved = replace(saved.grade, origin=each.origin)
                saved = replace(saved, grade=moved, submission=each)
                saved = replace(saved, signatures=sign(each), template=template_hash)
                job.results.save(saved)
            records[each.student] = saved
    stale = [each for each in submissions if each.student not in records]
    has_code_to_run = any(not each.problem for each in stale)
    full_bank = load_bank(job.course, sandbox, secret) if has_code_to_run else bank

    def work(own: Sandbox, submission: Submission) -> Result:
        result = grade(full_bank, submission, own)
        if result.score == 0 and submission.student in foreign and not job.force:
            problem = (
                f"It scores 0, but was made from the handout of another course "
                f"({foreign[submission.student]}). Grade it with that course, or add --force."
            )
            return grade(full_bank, replace(submission, problem=problem), own)
        return result

    for each, result in progress(in_parallel(sandbox, stale, work, job.jobs), len(stale)):
        records[each.student] = Record(
            to_grade(each, result, bases[each.student]),
            each,
            result=result,
            drafts=Drafts(html.details(result), table.details(result), code_listing(each, result)),
            signatures=sign(each),
            template=template_hash,
        )
        job.results.save(records[each.student])
    return [records[each.student] for each in submissions], len(stale)


def _shipped(course: Course, bank: Bank) -> dict[str, Signatures]:
    """Of the course's own solvers, by path."""
    solvers, template = course.solvers(), course.template_source()

    def sign() -> bytes:
        signed = {p: signatures({p: text}, bank.functions, template) for p, text in solvers.items()}
        return msgspec.json.encode(signed)

    key = digest([grader_digest(), template, *bank.functions, *solvers, *solvers.values()])
    return msgspec.json.decode(cached(f"solvers-{key[:32]}", sign), type=dict[str, Signatures])


def _stands(saved: Record, submission: Submission, force: bool) -> bool:
    """A blank that is our fault is always tried again, and any other blank when forced."""
    is_settled = not saved.result.is_grader_error and not (force and saved.grade.score is None)
    graded = replace(saved.submission, origin=submission.origin, flags=submission.flags)
    return is_settled and graded == submission


def _hash(submission: Submission) -> str:
    return digest([msgspec.json.encode([submission.entry, submission.files], order="sorted")])[:16]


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
