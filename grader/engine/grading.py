"""Grades one submission: public cases, then hidden ones, then feedback from a clean process."""

import re
from collections.abc import Callable, Sequence

from grader.course.bank import Exercise, Fingerprint
from grader.feedback.diagnose import diagnose
from grader.feedback.examples import smallest_failure, to_example
from grader.feedback.symptoms import symptoms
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
    shown = [each for runs in public.values() for each in runs]
    everything = shown + [each for runs in hidden.values() for each in runs]
    verdicts = {each.verdict for each in everything}
    if verdicts == {"passed"}:
        return ExerciseResult(exercise.name, score, exercise.points, groups, None, None)

    diagnosis = example = None
    if score is None:
        error = next(each for each in everything if each.verdict == "grader_error")
        is_safe = not error.case.hidden or not error.outcome.lacking
        message = error.message if is_safe else "The wasm sandbox cannot run this on a hidden case."
        frames: tuple[Frame, ...] = ()
    elif {each.verdict for each in shown} == {"not_attempted"}:
        message, frames = shown[0].message, ()
    else:
        may_hang = "over_limit" in verdicts or any(
            e.outcome.error == "RecursionError" for e in shown
        )
        tiny = probe(trial, exercise, may_hang=may_hang)
        if len(tiny) >= len(exercise.tiny) and smallest_failure(tiny):
            diagnosis = diagnose(symptoms(exercise.answer, tiny), known(exercise))
        failure = smallest_failure([*tiny, *shown])
        message = failure.message if failure else "It fails only hidden cases."
        frames = failure.outcome.frames if failure else ()
        if failure and not trial.session.is_unloadable:
            example = to_example(exercise, failure)
    frames = frames or _definition(trial, exercise.function)
    return ExerciseResult(
        exercise.name, score, exercise.points, groups, diagnosis, example, message, frames
    )


def _definition(trial: Trial, function: str) -> tuple[Frame, ...]:
    """The function's `def` line, for tools that annotate the source."""
    for path, text in trial.session.source.files.items():
        if found := re.search(rf"^def {function}\b.*", text, re.MULTILINE):
            line = text.count("\n", 0, found.start()) + 1
            return (Frame(one_line(path), line, function, one_line(found[0], 120)),)
    return ()
