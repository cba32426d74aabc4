"""Explains a failed exercise: its likely causes, costliest first, and a maze that shows one."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.bank import Exercise
from grader.frame import Frame
from grader.intake.source import code_only
from grader.judge.verdict import Judgement
from grader.result import Example, ExerciseResult
from grader.sandbox.outcome import is_endless, went_over
from grader.sandbox.replies import locate
from grader.sandbox.runner import Runner

from .diagnose import Cause, diagnose
from .example import to_example
from .losses import Kind, Loss, kinds_of, losses, points_by_kind
from .probes import Tried, first_step_not_found, is_journey, probe
from .signs import is_slip
from .symptoms import given_up, symptoms
from .watch import watch

SMALL = 100  # cells: a maze that can be taken in at a glance
ONLY_HIDDEN = "It passes every public case, but not every hidden one."
ONLY_SLOW = "It is right on small mazes, so look for work that grows, such as searching a list."


class _Failure(NamedTuple):
    judgement: Judgement
    kinds: set[Kind]


def explain(
    runner: Runner,
    exercise: Exercise,
    result: ExerciseResult,
    public: Sequence[Judgement],
    hidden: Sequence[Judgement],
) -> ExerciseResult:
    """Only the verdicts of hidden cases may be used, and the runner has seen none of them."""
    frames, body = _definition(runner.source.files, exercise.function)
    result = replace(result, frames=frames)
    if result.score is None:
        return replace(result, message=_grader_error_message([*public, *hidden]))
    if all(each.verdict == "not_attempted" for each in public):
        return replace(result, message=public[0].message)
    tried = probe(runner, exercise, may_hang=any(is_endless(x.outcome) for x in (*public, *hidden)))
    has_return = not body or bool(re.search(r"\breturn[ (]+(?!None\b)\S", body))
    seen = symptoms(exercise, tried, has_return)
    lost = losses(exercise, result, public)
    doubtful = given_up(tried)
    evidence = tuple(each for each in seen.items() if each[0] not in doubtful)
    journeys = tuple(is_journey(exercise, case) for case in exercise.tiny)
    causes = sorted(
        diagnose(evidence, exercise.fingerprints, journeys),
        key=lambda cause: (-_cost(cause, tried, lost), -len(cause.clues)),
    )

    tiny = {place: _Failure(tried[place], kinds_of(tried[place], seen[place])) for place in seen}
    if causes:
        failures = [tiny[place] for place in sorted({place for place, _ in causes[0].clues})]
        failure = _clearest(failures, _kinds(causes[0], tried), lost)
    else:
        failures = [each for each in tiny.values() if each.kinds]
        failures += [_Failure(*each) for loss in lost for each in loss.failures]
        if not failures:
            return replace(result, message=ONLY_HIDDEN)
        failure = _clearest(failures, set(), lost)

    diagnoses = tuple(cause.diagnosis for cause in causes)
    result = replace(result, diagnosis=next(iter(diagnoses), None), diagnoses=diagnoses)
    if any(failure.outcome.frames == each.frames for each in runner.broken):
        # Code that does not parse fails on every maze alike.
        return replace(result, message=failure.message, frames=failure.outcome.frames)
    is_slip_first = bool(causes) and all(is_slip(sign) for _, sign in causes[0].clues)
    example = watch(runner, exercise, failure, _example(runner, exercise, failure, is_slip_first))
    is_only_slow = went_over(failure.outcome, "time") and not any(seen.values())
    return replace(
        result,
        message=f"{example.message} {ONLY_SLOW}" if is_only_slow else example.message,
        frames=example.frames or result.frames,
        smallest_failure=example,
    )


def _kinds(cause: Cause, tried: Tried) -> set[Kind]:
    return {kind for place, sign in cause.clues for kind in kinds_of(tried[place], [sign])}


def _cost(cause: Cause, tried: Tried, lost: Sequence[Loss]) -> float:
    kinds = _kinds(cause, tried)
    return sum(loss.points for loss in lost if loss.kinds & kinds)


def _clearest(failures: list[_Failure], blamed: set[Kind], lost: Sequence[Loss]) -> Judgement:
    """The smallest failure of the costliest kind: of the blamed kinds, if any are."""
    points = points_by_kind(lost)

    def rank(failure: _Failure) -> tuple[float, bool, int, int]:
        case = failure.judgement.case
        cost = max(points.get(kind, 0) for kind in failure.kinds & blamed or failure.kinds)
        distractions = len(failure.kinds - blamed) if blamed else 0
        return -cost, case.cells == 1, distractions, case.cells

    return min(failures, key=rank).judgement


def _example(
    runner: Runner, exercise: Exercise, failure: Judgement, is_about_form: bool
) -> Example:
    """Its message says more where the judge's first fault would hide what matters."""
    example, case, fault = to_example(exercise, failure), failure.case, failure.fault
    if failure.slips and failure.credit and failure.remaining and not is_about_form:
        beyond = f"With its form put right: {failure.remaining.message}"
        return replace(example, message=f"{example.message} {beyond}")
    if fault and fault.kind == "no-path" and case.cells > SMALL and not case.maze.goals:
        step = first_step_not_found(runner, exercise, failure)
        row, col = case.expected[step]
        where = f"It gives up at step {step}: with the end moved to {(row, col)}, it finds none."
        message = f"{example.message} {where}"
        return replace(example, message=message, wrong_cell=(row, col), wrong_step=step)
    return example


def _definition(files: dict[str, str], function: str) -> tuple[tuple[Frame, ...], str]:
    """The function's `def` line, for tools that annotate the source, and the code under it."""
    pattern = re.compile(rf"^def {re.escape(function)}\(.*(?:\n(?:[ \t#)].*)?)*", re.MULTILINE)
    for path, text in files.items():
        if definitions := list(pattern.finditer(text)):
            found = definitions[-1]  # the one that runs
            line = text.count("\n", 0, found.start()) + 1
            frame = locate(files, path, line, function)
            return (frame,) if frame else (), code_only(found[0])
    return (), ""


def _grader_error_message(judgements: Iterable[Judgement]) -> str:
    error = next(each for each in judgements if each.verdict == "grader_error")
    if error.case.hidden and error.outcome.lacking:  # the worker's words could quote the maze
        return "The wasm sandbox cannot run this code on a hidden case. Grade it on Linux."
    return error.message
