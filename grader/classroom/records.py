"""What a results folder keeps of each student, and what the class reports say of them."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from grader.course.bank import total
from grader.course.marking import Manual
from grader.intake.submission import Origin, Submission
from grader.report.words import VERDICTS, causes
from grader.result import ExerciseResult, FinalMark, ManualMark, Points, Result
from grader.text import one_line

from .deadline import Lateness
from .sheets.entries import Entries


class Basis(Struct, frozen=True):
    """All that a score depends on. When any of it changes, the submission is graded again."""

    submission: str
    course: str
    secret: str
    grader: str
    python: str
    sandbox: str
    packages: str = ""


class Loss(Struct, frozen=True):
    """Points lost in one exercise to one cause."""

    exercise: str
    points: Points
    cause: str  # the name of a mistake, or else what happened
    is_mistake: bool = False
    detail: str = ""

    @property
    def topic(self) -> str:
        return self.cause if self.is_mistake else f"{self.exercise}: {self.cause}"


class Grade(Struct, frozen=True):
    """One student in the class reports."""

    student: str
    score: Points | None  # the automatic one
    max_score: Points
    status: str  # graded, needs_attention or grader_error
    problem: str
    exercises: dict[str, Points | None]
    failed_groups: tuple[str, ...]  # as "exercise/group"
    hidden_only: tuple[str, ...]  # those of them in which every public case passed
    mistakes: dict[str, str]  # the costliest in each exercise
    choices: tuple[str, ...]
    origin: Origin
    basis: Basis
    losses: tuple[Loss, ...] = ()
    not_attempted: tuple[str, ...] = ()
    # The rest is worked out on every run, from the deadline, the staff's sheets and the class.
    lateness: Lateness = Lateness()
    adjustment: Points | None = None
    adjustment_reason: str = ""
    final: FinalMark | None = None  # None where it would only repeat the score
    flags: tuple[str, ...] = ()

    @property
    def final_score(self) -> Points | None:
        if self.final or self.score is None:
            return self.final.score if self.final else None
        return max(0, total([self.score, self.adjustment or 0]))  # as older reports hold it

    @property
    def is_awaiting_marks(self) -> bool:
        return self.score is not None and self.final_score is None

    @property
    def final_max_score(self) -> Points:
        return self.final.max_score if self.final else self.max_score

    @property
    def manual_marks(self) -> list[Points | None]:
        return [mark.points for mark in self.final.manual] if self.final else []

    @property
    def reasons(self) -> list[str]:
        """Why automatic points were lost, costliest first."""
        losses = sorted(self.losses, key=lambda loss: -loss.points)
        if losses and len(self.not_attempted) == len(self.exercises):
            return ["nothing attempted"]
        return list(dict.fromkeys(loss.topic for loss in losses))


class Graded(Struct, frozen=True):
    """The part of a record that every version has written. It is enough to replay a case."""

    grade: Grade = field(name="row")
    submission: Submission = field()
    format_version: int = 1


class Drafts(Struct, frozen=True):
    """The parts of a student's pages that are slow to write, and that no staff sheet alters."""

    html: str
    text: str
    code: str


class Record(Graded, frozen=True, kw_only=True):
    """Saved as soon as a student is graded. All of the student's other files are made from it."""

    result: Result
    drafts: Drafts


def to_grade(submission: Submission, result: Result, basis: Basis) -> Grade:
    failed = {
        f"{exercise.name}/{group.name}": failure
        for exercise in result.exercises
        for group in exercise.groups
        if (failure := group.first_failure)
    }
    trouble = "grader_error" if result.is_grader_error else "needs_attention"
    marked = result.exercises if result.score is not None else ()
    return Grade(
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
        losses=tuple(loss for each in marked for loss in _losses(each)),
        not_attempted=tuple(each.name for each in marked if _verdict(each) == "not_attempted"),
    )


def with_final_mark(
    grade: Grade, manual: Sequence[Manual], entries: Entries, lateness: Lateness
) -> Grade:
    """(automatic + manual) x (1 - late penalty) + adjustments, never below 0."""
    is_late = lateness.days and not lateness.is_cut_off
    if not (manual or is_late or entries.adjustments or entries.comments):
        return replace(grade, lateness=lateness)
    marks = tuple(ManualMark(m.name, entries.marks.get(m.name), m.points) for m in manual)
    parts = [grade.score, *(mark.points for mark in marks)]
    earned = total([part or 0 for part in parts])
    late = total([round(earned * lateness.penalty, 4)])  # as shown, so that the sum adds up
    adjustment = total([each.points for each in entries.adjustments])
    final = FinalMark(
        automatic=grade.score,
        manual=marks,
        late=late,
        late_reason=lateness.reason,
        adjustments=tuple(entries.adjustments),
        comment="\n".join(entries.comments),
        score=None if None in parts else max(0, total([earned, -late, adjustment])),
        max_score=total([grade.max_score, *(each.points for each in manual)]),
    )
    return replace(
        grade,
        lateness=lateness,
        adjustment=adjustment if entries.adjustments else None,
        adjustment_reason="; ".join(each.reason for each in entries.adjustments if each.reason),
        final=final,
    )


def _losses(exercise: ExerciseResult) -> list[Loss]:
    """Where an exercise has several mistakes, they share its lost points equally."""
    name, lost = exercise.name, exercise.max_score - (exercise.score or 0)
    losses = []
    if broken := [breach for breach in exercise.breaches if breach.points]:
        deducted = min(lost, sum(breach.points for breach in broken))
        losses.append(Loss(name, deducted, "broke a rule", detail=one_line(broken[0].message, 120)))
        lost -= deducted
    if lost < 1e-6:
        return losses
    if mistakes := [mistake for _, mistake in causes(exercise)]:
        return losses + [
            Loss(name, total([lost / len(mistakes)]), each.name, True) for each in mistakes
        ]
    verdict = _verdict(exercise)
    detail = "" if verdict == "not_attempted" else one_line(exercise.message, 120)
    return [*losses, Loss(name, total([lost]), VERDICTS[verdict], detail=detail)]


def _verdict(exercise: ExerciseResult) -> str:
    failures = filter(None, (group.first_failure for group in exercise.groups))
    return next((failure.verdict for failure in failures), "passed")
