"""The class as a whole: the figures that every class report shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import floor
from statistics import fmean, median
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from grader import __version__
from grader.course.bank import Bank
from grader.lms.gradebook import Filled
from grader.report.words import causes
from grader.result import Example, Points, Result

from .records import Grade, Loss

BINS = 10


class Figures(Struct, frozen=True):
    max_score: Points
    graded: int
    mean: float | None
    median: float | None
    histogram: list[int]  # students in each tenth of the score, then those with full marks


class Reteach(Struct, frozen=True):
    name: str
    students: int
    points_lost: float  # by the whole class
    exercise: str
    hint: str = ""
    example: Example | None = None


class Overview(Figures, frozen=True, kw_only=True):
    """Its own figures are of the automatic scores."""

    format_version: Literal[1] = 1
    mazegrade: str = __version__
    course: str
    sandbox: str
    exercises: dict[str, Points]  # with the points of each
    final: Figures | None  # of the final marks; None while a graded student awaits a manual mark
    pass_rates: dict[str, dict[str, float]]  # by exercise and group
    mistakes: list[Reteach]  # costliest first
    other_losses: list[Reteach]  # all other lost points, by exercise and what happened
    not_on_roster: Sequence[str]
    not_in_download: Sequence[str]
    students: Sequence[Grade]

    @property
    def reteach(self) -> list[Reteach]:
        return sorted([*self.mistakes, *self.other_losses], key=lambda each: -each.points_lost)

    @property
    def figures(self) -> Figures:
        return self.final or self

    @property
    def manual(self) -> list[str]:
        final = self.students[0].final
        return [mark.name for mark in final.manual] if final else []

    @property
    def has_sums(self) -> bool:
        """Whether any final mark is other than the automatic score."""
        return any(grade.final_score != grade.score for grade in self.students) or bool(self.manual)

    @property
    def unsettled(self) -> list[Grade]:
        return [grade for grade in self.students if grade.score is None]

    @property
    def awaiting(self) -> list[Grade]:
        return [grade for grade in self.students if grade.is_awaiting_marks]


def survey(
    bank: Bank, grades: Sequence[Grade], result_of: Callable[[str], Result], filled: Filled | None
) -> Overview:
    graded = [grade for grade in grades if grade.score is not None]
    finals = [grade.final_score for grade in graded if grade.final_score is not None]
    final_max = max(grade.final_max_score for grade in grades)
    failures = Counter(group for grade in graded for group in grade.failed_groups)
    return Overview(
        **asdict(_figures([grade.score or 0 for grade in graded], bank.points)),
        course=bank.title,
        sandbox=grades[0].basis.sandbox,
        exercises={exercise.name: exercise.points for exercise in bank.exercises},
        final=_figures(finals, final_max) if len(finals) == len(graded) else None,
        pass_rates={
            exercise.name: {
                group.name: round(1 - failures[f"{exercise.name}/{group.name}"] / len(graded), 6)
                for group in exercise.groups
            }
            for exercise in (bank.exercises if graded else ())
        },
        mistakes=[_illustrated(each, graded, result_of) for each in _by_points_lost(graded, True)],
        other_losses=_by_points_lost(graded, False),
        not_on_roster=filled.off_roster if filled else (),
        not_in_download=filled.absent if filled else (),
        students=grades,
    )


def percent(rate: float) -> str:
    """230 of 231 is not 100%, nor is 1 of 231 0%."""
    return f"{rate if rate in (0, 1) else min(0.99, max(0.01, rate)):.0%}"


def _figures(scores: Sequence[Points], most: Points) -> Figures:
    bins = Counter(min(BINS, int(BINS * score / (most or 1) + 1e-9)) for score in scores)
    histogram = [bins[index] for index in range(BINS + 1)]
    if not scores:
        return Figures(most, 0, None, None, histogram)
    mean = fmean(scores)
    rounded = floor(mean * 10) / 10 if mean + 1e-9 < most <= round(mean, 1) else round(mean, 1)
    return Figures(most, len(scores), rounded, median(scores), histogram)


def _by_points_lost(grades: Sequence[Grade], of_mistakes: bool) -> list[Reteach]:
    by_topic: dict[str, list[tuple[str, Loss]]] = defaultdict(list)
    for grade in grades:
        for loss in grade.losses:
            if loss.is_mistake == of_mistakes:
                by_topic[loss.topic].append((grade.student, loss))
    found = []
    for topic, losses in by_topic.items():
        students, lost = {student for student, _ in losses}, sum(loss.points for _, loss in losses)
        found.append(Reteach(topic, len(students), round(lost, 2), losses[0][1].exercise))
    return sorted(found, key=lambda each: (-each.points_lost, each.name))


def _illustrated(
    mistake: Reteach, grades: Sequence[Grade], result_of: Callable[[str], Result]
) -> Reteach:
    """The maze is from a student with that mistake alone, or at least with that one first."""
    cases = []
    for grade in grades:
        for name in (loss.exercise for loss in grade.losses if loss.topic == mistake.name):
            made = [x.cause for x in grade.losses if x.is_mistake and x.exercise == name]
            cases.append((made.index(mistake.name), len(made), grade.student, name))
    place, _, student, name = min(cases)
    [exercise] = (each for each in result_of(student).exercises if each.name == name)
    example = exercise.smallest_failure if place == 0 else None
    return replace(
        mistake,
        exercise=name,
        hint=causes(exercise)[place][1].hint,
        example=example and replace(example, trace=None),
    )
