"""Explains a failed exercise: its likely causes, costliest first, and a maze that shows one."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from grader.course.bank import Exercise
from grader.judge.checks import Fault, exact_grid
from grader.judge.verdict import Judgement
from grader.result import Example, ExerciseResult
from grader.sandbox.outcome import went_over
from grader.sandbox.runner import Runner

from .definition import definition
from .diagnose import Cause, diagnose
from .example import to_example
from .giving_up import with_place_of_giving_up
from .losses import Loss, cost_of, losses
from .probes import hangs_in, judged, probe
from .signs import NO_ANSWER, SLIP_SIGNS, cell_sign, is_slip
from .symptoms import Probe, Probes, is_journey
from .watch import watch

SMALL = 100  # cells: a maze that can be taken in at a glance
ONLY_HIDDEN = "It passes every public case, but not every hidden one."
ONLY_SLOW = "It is right on small mazes, so look for work that grows, such as searching a list."


def explain(
    runner: Runner,
    exercise: Exercise,
    result: ExerciseResult,
    public: Sequence[Judgement],
    hidden: Sequence[Judgement],
) -> ExerciseResult:
    """Only the verdicts of hidden cases may be used, and the runner has seen none of them."""
    result = replace(result, frames=definition(runner, exercise).frames)
    if result.score is None:
        return replace(result, message=_grader_error_message([*public, *hidden]))
    if all(each.verdict == "not_attempted" for each in public):
        return replace(result, message=public[0].message)
    probes = probe(runner, exercise, hangs_in(public, hidden))
    lost = losses(exercise, result, public)
    causes = _causes(exercise, probes, lost)
    diagnoses = tuple(cause.diagnosis for cause in causes)
    result = replace(result, diagnosis=next(iter(diagnoses), None), diagnoses=diagnoses)

    tiny = [each for each in probes.values() if each.symptom]
    failures = [*tiny, *(each for loss in lost for each in loss.failures)]
    if not failures:
        return replace(result, message=ONLY_HIDDEN)
    if causes:
        chosen = _plainest(exercise, causes[0], probes)
    else:
        chosen = min(failures, key=lambda each: (-cost_of([each], lost), _size(exercise, each)))
    failure = next((each for each in public if each.case is chosen.case), None)
    failure = failure or judged(runner, exercise, chosen.case, chosen.outcome)
    if any(failure.outcome.frames == each.frames for each in runner.broken):
        # Code that does not parse fails on every maze alike.
        return replace(result, message=failure.message, frames=failure.outcome.frames)
    example = _example(runner, exercise, failure, chosen.symptom if causes else frozenset())
    example = watch(runner, exercise, failure, example)
    is_only_slow = went_over(failure.outcome, "time") and not tiny
    return replace(
        result,
        message=f"{example.message} {ONLY_SLOW}" if is_only_slow else example.message,
        frames=example.frames or result.frames,
        smallest_failure=example,
    )


def _causes(exercise: Exercise, probes: Probes, lost: Sequence[Loss]) -> list[Cause]:
    symptoms = tuple((place, each.symptom) for place, each in probes.items())
    journeys = sum(1 << at for at, each in probes.items() if is_journey(exercise, each.case))

    def weight(cause: Cause) -> tuple[float, int]:
        clues = sum(map(len, cause.symptoms.values()))
        return cost_of(_showing(cause, probes).values(), lost), clues

    return sorted(diagnose(symptoms, exercise.fingerprints, journeys), key=weight, reverse=True)


def _showing(cause: Cause, probes: Probes) -> Probes:
    """The probes that show it, each with only the signs that it explains."""
    return {place: probes[place]._replace(symptom=own) for place, own in cause.symptoms.items()}


def _plainest(exercise: Exercise, cause: Cause, probes: Probes) -> Probe:
    """The smallest on which it shows in a wrong answer, with as little else wrong as can be."""
    showing = _showing(cause, probes)

    def rank(place: int) -> tuple[object, ...]:
        own = showing[place]
        is_trivial, *size = _size(exercise, own)
        is_plain = not own.symptom <= NO_ANSWER | SLIP_SIGNS
        return is_trivial, not is_plain, len(probes[place].symptom - own.symptom), size

    return showing[min(showing, key=rank)]


def _size(exercise: Exercise, failure: Probe) -> tuple[bool, bool, int]:
    """A maze with nothing to search shows little, and one of a single cell shows nothing."""
    case = failure.case
    return not is_journey(exercise, case), case.cells == 1, case.cells


def _example(
    runner: Runner, exercise: Exercise, failure: Judgement, blamed: frozenset[str]
) -> Example:
    """The judge names an answer's first fault. Where that is not the one that matters, this says
    more. `blamed` are the signs of the first cause."""
    example, case, fault = to_example(exercise, failure), failure.case, failure.fault
    is_about_form = blamed and all(map(is_slip, blamed))
    if failure.slips and failure.credit and failure.remaining and not is_about_form:
        beyond = f"With its form put right: {failure.remaining.message}"
        return replace(example, message=f"{example.message} {beyond}")
    if fault and fault.kind == "no-path" and case.cells > SMALL and not case.maze.goals:
        return with_place_of_giving_up(runner, exercise, failure, example)
    if fault and fault.kind == "cell" and (own := _fault_in_blamed_cells(failure, blamed)):
        return replace(example, message=own.message, wrong_cell=own.cell, wrong_step=own.step)
    return example


def _fault_in_blamed_cells(failure: Judgement, blamed: frozenset[str]) -> Fault | None:
    maze, expected, got = failure.case.maze, failure.case.expected, failure.got
    if not blamed or [*map(len, expected)] != [*map(len, maze.rows)]:
        return None
    only_blamed = [list(row) for row in expected]
    for row, col in maze.cells():
        if cell_sign(maze, (row, col), expected[row][col], got[row][col]) in blamed:
            only_blamed[row][col] = got[row][col]
    return exact_grid(maze, expected, only_blamed)


def _grader_error_message(judgements: Iterable[Judgement]) -> str:
    error = next(each for each in judgements if each.verdict == "grader_error")
    if error.case.hidden and error.outcome.lacking:  # the worker's words could quote the maze
        return "The wasm sandbox cannot run this code on a hidden case. Grade it on Linux."
    return error.message
