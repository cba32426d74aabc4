"""The class as a whole: the figures that every class report shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import Literal

from msgspec import Struct

from grader import __version__
from grader.course.bank import Bank
from grader.result import Example, Points, Result

from .row import Row

BINS = 10
MISTAKES_SHOWN = 6


class Reteach(Struct, frozen=True):
    name: str
    students: int
    hint: str
    exercise: str
    example: Example | None


class Overview(Struct, frozen=True, kw_only=True):
    format_version: Literal[1] = 1
    mazegrade: str = __version__
    course: str
    sandbox: str
    max_score: Points
    exercises: dict[str, Points]  # with the points of each
    graded: int
    mean: float | None
    median: float | None
    histogram: list[int]  # students in each tenth of the score, then those with full marks
    pass_rates: dict[str, dict[str, float]]  # by exercise and group
    mistakes: list[Reteach]  # commonest first
    students: Sequence[Row]

    @property
    def unsettled(self) -> list[Row]:
        return [row for row in self.students if row.score is None]


def survey(
    bank: Bank, sandbox: str, rows: Sequence[Row], result_of: Callable[[str], Result]
) -> Overview:
    graded = [row for row in rows if row.score is not None]
    scores = [row.score for row in rows if row.score is not None]
    bins = Counter(int(BINS * score / (bank.points or 1) + 1e-9) for score in scores)
    failures = Counter(group for row in graded for group in row.failed_groups)
    return Overview(
        course=bank.title,
        sandbox=sandbox,
        max_score=bank.points,
        exercises={exercise.name: exercise.points for exercise in bank.exercises},
        graded=len(graded),
        mean=round(fmean(scores), 1) if scores else None,
        median=median(scores) if scores else None,
        histogram=[bins[index] for index in range(BINS + 1)],
        pass_rates={
            exercise.name: {
                group.name: round(1 - failures[f"{exercise.name}/{group.name}"] / len(graded), 4)
                for group in exercise.groups
            }
            for exercise in (bank.exercises if graded else ())
        },
        mistakes=_commonest_mistakes(rows, result_of),
        students=rows,
    )


def _commonest_mistakes(rows: Sequence[Row], result_of: Callable[[str], Result]) -> list[Reteach]:
    made_by: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        for name in set(row.mistakes.values()):
            made_by[name].append(row.student)
    commonest = sorted(made_by, key=lambda name: (-len(made_by[name]), name))[:MISTAKES_SHOWN]
    return [
        next(
            Reteach(name, len(made_by[name]), each.diagnosis.hint, each.name, each.smallest_failure)
            for each in result_of(made_by[name][0]).exercises
            if each.diagnosis and each.diagnosis.name == name
        )
        for name in commonest
    ]
