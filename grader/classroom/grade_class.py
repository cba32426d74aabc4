"""Grades a class into a results folder, running again only the code whose score could differ."""

import platform
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from grader import __version__
from grader.cache import cached, digest, grader_digest
from grader.course.bank import Bank
from grader.course.folder import Course
from grader.errors import InputError
from grader.grading.grade import grade
from grader.grading.parallel import in_parallel
from grader.grading.prepare import load_bank
from grader.intake.submission import Origin, Submission
from grader.lms.download import read_class
from grader.lms.gradebook import Gradebook
from grader.report import html, table
from grader.result import Result
from grader.sandbox.backend import Sandbox

from .deadline import Deadline, Lateness
from .directory import Directory, name_order
from .final import with_final_mark
from .flags import Flagger
from .folder import ResultsFolder
from .outputs import Outputs, write_outputs
from .pages import code_listing
from .records import Basis, Drafts, Record, to_grade
from .same_code.signatures import Signatures, signatures
from .sheets.entries import StaffSheets

Progress = Callable[[Iterable[Any], int], Iterable[Any]]
PLAINLY_FOREIGN = 5  # submissions, none of which so much as names a graded function


class Job(NamedTuple):
    course: Course
    submissions: Path
    results: ResultsFolder
    gradebook: Gradebook | None
    encoding: str | None
    jobs: int | None
    force: bool


def grade_class(job: Job, sandbox: Sandbox, progress: Progress) -> tuple[Outputs, int]:
    """Also gives how many submissions had to be graded."""
    results, settings = job.results, job.course.settings
    results.refuse_if_foreign()
    bank = load_bank(job.course, sandbox)
    submissions = _read(job, bank, up_to={})
    foreign = _foreign(submissions, bank.functions, job)
    directory = Directory({each.student: each.origin for each in submissions})
    sheets = StaffSheets(results.path, directory, settings.manual, settings.late)
    entries = sheets.entries(_yet_to_hand_in(job.gradebook, submissions))
    extensions = {student: each.due for student, each in entries.items() if each.due}
    if deadline := settings.late and Deadline(settings.late, extensions):
        submissions = _in_time(submissions, deadline, job, bank)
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


def _read(job: Job, bank: Bank, up_to: dict[str, str]) -> list[Submission]:
    submissions = read_class(
        job.submissions,
        bank.functions,
        job.results.overrides,
        [job.results.path, job.course.reference],
        provided=bank.provided,
        gradebook=job.gradebook,
        encoding=job.encoding,
        up_to=up_to,
    )
    return sorted(submissions, key=lambda each: name_order(each.student))


def _yet_to_hand_in(
    gradebook: Gradebook | None, submissions: Sequence[Submission]
) -> Callable[[str], bool]:
    """Tells whether a name is on the roster, and is nobody's who has handed in."""
    if not gradebook:
        return lambda name: False
    match = gradebook.roster.match
    present = {entry for each in submissions for entry in match(each.student, each.origin).entries}
    return lambda name: bool(found := match(name, Origin()).entries) and present.isdisjoint(found)


def _in_time(
    submissions: list[Submission], deadline: Deadline, job: Job, bank: Bank
) -> list[Submission]:
    """Each student's latest attempt before the cut-off. With none, there is nothing to grade."""
    up_to = {}
    for each in submissions:
        in_time = [t for t in each.origin.attempts if not deadline.is_cut_off(each.student, t)]
        if in_time and deadline.is_cut_off(each.student, each.origin.submitted_at):
            up_to[each.student] = in_time[-1]
    return [
        replace(each, problem=deadline.cut_off_problem(each.student, each.origin))
        if deadline.is_cut_off(each.student, each.origin.submitted_at)
        else each
        for each in (_read(job, bank, up_to) if up_to else submissions)
    ]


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
            if (saved.submission.origin, saved.template) != (each.origin, template_hash):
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
    return is_settled and replace(saved.submission, origin=submission.origin) == submission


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
