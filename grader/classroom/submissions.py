"""The submissions to grade: whose they are, which attempt counts, and whether they are ours."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.bank import Bank
from grader.course.folder import Course
from grader.errors import InputError
from grader.intake.submission import Origin, Submission
from grader.lms.download import read_class
from grader.lms.gradebook import Gradebook
from grader.lms.uploads import GRADEBOOK

from .deadline import Deadline
from .directory import name_order
from .folder import ResultsFolder

PLAINLY_FOREIGN = 5  # submissions, none of which so much as names a graded function


class Job(NamedTuple):
    course: Course
    submissions: Path
    results: ResultsFolder
    gradebook: Gradebook | None
    encoding: str | None
    jobs: int | None
    force: bool


def read_submissions(job: Job, bank: Bank, up_to: dict[str, str]) -> list[Submission]:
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
    if not job.gradebook and (job.results.path / GRADEBOOK).exists():
        submissions = [_as_last_known(each, job.results) for each in submissions]
    return sorted(submissions, key=lambda each: name_order(each.student))


def _as_last_known(submission: Submission, results: ResultsFolder) -> Submission:
    """A time or an id may be from the gradebook. Leaving that out must not undo a penalty."""
    saved = results.graded(submission.student)
    if not saved or saved.submission.files != submission.files:
        return submission
    origin, known = submission.origin, saved.submission.origin
    origin = replace(origin, aliases=tuple(dict.fromkeys([*known.aliases, *origin.aliases])))
    if known.submitted_at and not origin.submitted_at:
        origin = replace(origin, submitted_at=known.submitted_at, late=known.late)
    return replace(submission, origin=origin)


def yet_to_hand_in(
    gradebook: Gradebook | None, submissions: Sequence[Submission]
) -> Callable[[str], bool]:
    """Tells whether a name is on the roster, and is nobody's who has handed in."""
    if not gradebook:
        return lambda name: False
    match = gradebook.roster.match
    present = {entry for each in submissions for entry in match(each.student, each.origin).entries}
    return lambda name: bool(found := match(name, Origin()).entries) and present.isdisjoint(found)


def within_cut_off(
    submissions: list[Submission], deadline: Deadline, job: Job, bank: Bank
) -> list[Submission]:
    """Each student's latest attempt before the cut-off. With none, there is nothing to grade."""

    def is_too_late(student: str, time: str) -> bool:
        return deadline.lateness(student, Origin(submitted_at=time)).is_cut_off

    def judged(each: Submission) -> Submission:
        late = deadline.lateness(each.student, each.origin)
        problem = f"It was handed in {late.reason}." if late.is_cut_off else each.problem
        return replace(each, problem=problem)

    up_to = {}
    for each in submissions:
        in_time = [time for time in each.origin.attempts if not is_too_late(each.student, time)]
        if in_time and is_too_late(each.student, each.origin.submitted_at):
            up_to[each.student] = in_time[-1]
    return list(map(judged, read_submissions(job, bank, up_to) if up_to else submissions))


def is_foreign(submission: Submission, course: Course) -> bool:
    """Whether it was made from another course's handout."""
    return submission.course_id not in ("", course.settings.id)


def refuse_another_course(
    submissions: Sequence[Submission], functions: Sequence[str], job: Job
) -> None:
    """If most of the class seems to be for another course, it is the course that is wrong."""
    ours = job.course.settings.id
    foreign = [each.course_id for each in submissions if is_foreign(each, job.course)]
    sources = ["\n".join(each.files.values()) for each in submissions if each.files]
    stamped = sum(bool(each.course_id) for each in submissions)
    are_named = not functions or any(name in text for text in sources for name in functions)
    problem = ""
    if 2 * len(foreign) > stamped and 3 * len(foreign) > len(sources):
        [(theirs, _)] = Counter(foreign).most_common(1)
        problem = f"were made from the handout of another course ({theirs}, not {ours})"
    elif len(sources) >= PLAINLY_FOREIGN and not are_named:
        problem = f"seem to be for another course: none has {' or '.join(functions)}"
    if problem and not job.force:
        raise InputError(
            f"The submissions in {job.submissions} {problem}. Nothing was graded. "
            "Name that course with --course DIR, or add --force."
        )
