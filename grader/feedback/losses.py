"""Traces lost points to the kinds of failure that lost them, so that the costliest comes first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.result import ExerciseResult
from grader.sandbox.outcome import Answered, is_endless

from .signs import ROUTE, is_route, is_slip
from .symptoms import symptom

MAX_CELLS = 1000  # a wrong answer to a larger maze is not read again for its signs


class Kind(NamedTuple):
    """Failures of one kind most likely have one cause."""

    sign: str
    place: tuple[str, int] | None = None  # the file and line of a crash
    has_answer: bool = True  # False where there is no path


class Loss(NamedTuple):
    """What one group lost, and the public failures that decided it."""

    points: float
    failures: list[tuple[Judgement, set[Kind]]]

    @property
    def kinds(self) -> set[Kind]:
        """A slip of form is not to blame where something worse is wrong too."""
        kinds = {kind for _, each in self.failures for kind in each}
        return {kind for kind in kinds if not is_slip(kind.sign)} or kinds


def losses(exercise: Exercise, result: ExerciseResult, public: Sequence[Judgement]) -> list[Loss]:
    judged = {each.case.name: each for each in public}
    found = []
    for group in result.groups:
        failed = [case for case in group.cases if case.name in judged and case.verdict != "passed"]
        least = min((case.credit for case in failed), default=1)
        weakest = [judged[case.name] for case in failed if case.credit == least]
        failures = [(each, _kinds_of(exercise, each)) for each in weakest]
        found.append(Loss(group.max_score * (1 - least), failures))
    # A gate also costs the other groups a share of what their own cases earned.
    beyond = result.max_score - (result.score or 0) - sum(loss.points for loss in found)
    for index, (planned, group) in enumerate(zip(exercise.groups, result.groups)):
        if planned.marks.gate is not None and group.score == 0:
            found[index] = found[index]._replace(points=found[index].points + max(0, beyond))
    return found


def kinds_of(judgement: Judgement, signs: Iterable[str]) -> set[Kind]:
    outcome = judgement.outcome
    has_place = outcome.frames and not is_endless(outcome)
    place = (outcome.frames[-1].file, outcome.frames[-1].line) if has_place else None
    if not isinstance(outcome, Answered):
        signs = ["endless" if is_endless(outcome) else "crash"]
    has_answer = judgement.case.expected is not None
    return {Kind(ROUTE if is_route(sign) else sign, place, has_answer) for sign in signs}


def points_by_kind(found: Iterable[Loss]) -> dict[Kind, float]:
    points: dict[Kind, float] = defaultdict(float)
    for loss in found:
        for kind in sorted(loss.kinds, key=str):
            points[kind] += loss.points
    return points


def _kinds_of(exercise: Exercise, judgement: Judgement) -> set[Kind]:
    if judgement.case.cells > MAX_CELLS and isinstance(judgement.outcome, Answered):
        return {Kind("large")}
    return kinds_of(judgement, symptom(exercise, judgement))
