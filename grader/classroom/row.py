"""What the class reports know of one student."""

import re

from msgspec import Struct

from grader.course.bank import total
from grader.intake.submission import Origin, Submission
from grader.result import Points, Result


class Basis(Struct, frozen=True):
    """All that a grade depends on. When any of it changes, the submission is graded again."""

    submission: str
    course: str
    secret: str
    grader: str
    python: str
    sandbox: str
    packages: str = ""


class Row(Struct, frozen=True):
    student: str
    score: Points | None  # before any adjustment
    max_score: Points
    status: str  # graded, needs_attention or grader_error
    problem: str
    exercises: dict[str, Points | None]
    failed_groups: tuple[str, ...]  # as "exercise/group"
    hidden_only: tuple[str, ...]  # those of them in which every public case passed
    mistakes: dict[str, str]  # by exercise
    choices: tuple[str, ...]
    origin: Origin
    basis: Basis
    shape: str  # a hash of the code without its names and comments
    adjustment: Points | None = None
    adjustment_reason: str = ""
    flags: tuple[str, ...] = ()

    @property
    def final_score(self) -> Points | None:
        return None if self.score is None else max(0, total([self.score, self.adjustment or 0]))


class Record(Struct, frozen=True):
    """Saved as soon as a student is graded. It holds the source, so that a case can be replayed."""

    row: Row
    submission: Submission
    format_version: int = 1


def to_row(submission: Submission, result: Result, basis: Basis, shape: str) -> Row:
    failed = {
        f"{exercise.name}/{group.name}": failure
        for exercise in result.exercises
        for group in exercise.groups
        if (failure := group.first_failure)
    }
    trouble = "grader_error" if result.is_grader_error else "needs_attention"
    return Row(
        student=submission.student,
        score=result.score,
        max_score=result.max_score,
        status=trouble if result.score is None else "graded",
        problem=result.problem,
        exercises={each.name: each.score for each in result.exercises},
        failed_groups=tuple(failed),
        hidden_only=tuple(name for name, failure in failed.items() if failure.hidden),
        mistakes={each.name: each.diagnosis.name for each in result.exercises if each.diagnosis},
        choices=submission.choices,
        origin=submission.origin,
        basis=basis,
        shape=shape,
        flags=(*submission.flags, *_unloadable(result)),
    )


def _unloadable(result: Result) -> list[str]:
    """One stray character can cost everything, which staff may want to look at."""
    messages = {each.message for each in result.exercises}
    is_syntax = result.score == 0 and all(
        re.match(r"(Syntax|Indentation|Tab)Error", m) for m in messages
    )
    return ["scores 0 because it is not valid Python"] if is_syntax else []
