"""Traces lost points to the kinds of failure that lost them, so that the costliest comes first."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.result import ExerciseResult
from grader.sandbox.outcome import Answered, answer_of, is_endless

from .signs import CRASH, ENDLESS, ROUTE, is_route, is_slip
from .symptoms import Probe, symptom

MAX_CELLS = 1000  # a wrong answer to a larger maze is not read again for its signs


class Kind(NamedTuple):
    """Failures of one kind most likely have one cause."""

    sign: str
    place: tuple[str, int] | None  # the file and line of a crash
    has_answer: bool  # False where there is no path


class Loss(NamedTuple):
    """What one group lost, and the public failures that decided it."""

    points: float
    failures: list[Probe]
    kinds: set[Kind]


def losses(exercise: Exercise, result: ExerciseResult, public: Sequence[Judgement]) -> list[Loss]:
    judged = {each.case.name: each for each in public}
    found = []
    for group in result.groups:
        failed = [case for case in group.cases if case.name in judged and case.verdict != "passed"]
        least = min((case.credit for case in failed), default=1)
        weakest = [judged[case.name] for case in failed if case.credit == least]
        failures = [_as_probe(exercise, each) for each in _smallest_of_each_fault(weakest)]
        kinds = _kinds(failures)
        # A slip of form is not to blame where something worse is wrong too.
        kinds = {kind for kind in kinds if not is_slip(kind.sign)} or kinds
        found.append(Loss(group.max_score * (1 - least), failures, kinds))
    # A gate also costs the other groups a share of what their own cases earned.
    beyond = result.max_score - (result.score or 0) - sum(loss.points for loss in found)
    for index, (planned, group) in enumerate(zip(exercise.groups, result.groups)):
        if planned.marks.gate is not None and group.score == 0:
            found[index] = found[index]._replace(points=found[index].points + max(0, beyond))
    return found


def cost_of(failures: Iterable[Probe], lost: Iterable[Loss]) -> float:
    """The points of the groups that failures of these kinds decided."""
    kinds = _kinds(failures)
    return sum(loss.points for loss in lost if not kinds.isdisjoint(loss.kinds))


def _smallest_of_each_fault(failures: list[Judgement]) -> Iterable[Judgement]:
    largest_first = sorted(failures, key=lambda each: each.case.cells, reverse=True)
    return {_fault(each): each for each in largest_first}.values()


def _fault(failure: Judgement) -> object:
    kinds = [fault.kind for fault in (failure.fault, failure.remaining) if fault]
    return *kinds, failure.slips, failure.outcome.frames[-1:], failure.case.expected is None


def _as_probe(exercise: Exercise, failure: Judgement) -> Probe:
    is_large = failure.case.cells > MAX_CELLS and answer_of(failure.outcome)
    signs = frozenset({"large"}) if is_large else symptom(exercise, failure)
    return Probe(failure.case, failure.outcome, signs)


def _kinds(failures: Iterable[Probe]) -> set[Kind]:
    kinds: set[Kind] = set()
    for case, outcome, signs in failures:
        has_answer = case.expected is not None
        if isinstance(outcome, Answered):
            kinds |= {Kind(ROUTE if is_route(sign) else sign, None, has_answer) for sign in signs}
        elif is_endless(outcome):
            kinds.add(Kind(ENDLESS, None, has_answer))
        else:
            place = next(((frame.file, frame.line) for frame in outcome.frames[-1:]), None)
            kinds.add(Kind(CRASH, place, has_answer))
    return kinds
