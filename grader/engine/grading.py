"""Grades one submission: public cases, then hidden ones, then feedback from a clean process."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from grader.course.bank import Exercise, Fingerprint
from grader.feedback.explain import explain, grader_error_message, smallest_failure
from grader.intake.source import code_only
from grader.result import ExerciseResult
from grader.sandbox.outcome import Frame
from grader.sandbox.remote import Options
from grader.text import one_line

from .probes import probe, second_call_differs
from .public import Runs, run_public
from .scoring import Graded, score_group, sum_scores
from .trial import Trial

Fingerprints = Callable[[Exercise], Sequence[Fingerprint]]


def grade(trial: Trial, exercises: Sequence[Exercise], known: Fingerprints) -> list[Graded]:
    public = [run_public(trial, exercise) for exercise in exercises]
    keeps_state = [
        _answers(runs) and second_call_differs(trial, exercise)
        for exercise, runs in zip(exercises, public)
    ]
    passed_over = trial.session.passed_over
    hidden = [_run_hidden(trial, exercise, runs) for exercise, runs in zip(exercises, public)]
    if any(group.hidden for exercise in exercises for group in exercise.groups):
        trial.session.end_worker()  # nothing shown may come from a process that saw a hidden maze
    return [
        Graded(_conclude(trial, exercise, shown, unseen, known), passed_over, is_stateful)
        for exercise, shown, unseen, is_stateful in zip(exercises, public, hidden, keeps_state)
    ]


def _run_hidden(trial: Trial, exercise: Exercise, public: Runs) -> Runs:
    return {
        group.name: trial.run(exercise, group.check, group.hidden, Options(group.seconds))
        for group in exercise.groups
        if not public[group.name][-1].outcome.ends_worker
    }


def _answers(runs: Runs) -> bool:
    """Whether it gets some case right and never hangs, so that two more calls are cheap."""
    verdicts = {each.verdict for judgements in runs.values() for each in judgements}
    return "passed" in verdicts and "over_limit" not in verdicts


def _conclude(
    trial: Trial, exercise: Exercise, public: Runs, hidden: Runs, known: Fingerprints
) -> ExerciseResult:
    groups = tuple(
        score_group(group, public[group.name], hidden.get(group.name, []))
        for group in exercise.groups
    )
    score = sum_scores([group.score for group in groups])
    result = ExerciseResult(exercise.name, score, exercise.points, groups, None, None)
    if result.is_passed:
        return result
    frames, body = _definition(trial, exercise.function)
    result = replace(result, frames=frames)
    shown, unseen = ([each for run in runs.values() for each in run] for runs in (public, hidden))
    if score is None:
        return replace(result, message=grader_error_message([*shown, *unseen]))
    if all(each.verdict == "not_attempted" for each in shown):
        return replace(result, message=shown[0].message)
    may_hang = any(each.outcome.is_endless for each in (*shown, *unseen))
    tiny = probe(trial, exercise, may_hang=may_hang)
    is_diagnosable = len(tiny) >= len(exercise.tiny) and smallest_failure(tiny)
    has_return = not body or bool(re.search(r"\breturn[ (]+(?!None\b)\S", body))
    result = explain(
        result, exercise, shown, tiny, known(exercise) if is_diagnosable else (), has_return
    )
    # A file that cannot be loaded fails on every maze alike.
    return replace(result, smallest_failure=None) if trial.session.is_unloadable else result


def _definition(trial: Trial, function: str) -> tuple[tuple[Frame, ...], str]:
    """The function's `def` line, for tools that annotate the source, and the code under it."""
    pattern = re.compile(rf"^(def {re.escape(function)}\b.*)((?:\n(?:[ \t#)].*)?)*)", re.MULTILINE)
    for path, text in trial.session.source.files.items():
        if found := pattern.search(text):
            line = text.count("\n", 0, found.start()) + 1
            frame = Frame(one_line(path), line, function, one_line(found[1], 120))
            return (frame,), code_only(found[0])
    return (), ""
