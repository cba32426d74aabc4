"""Grades one submission: public cases, then hidden ones, then feedback from a clean process."""

import re
from collections.abc import Callable, Sequence

from grader.course.bank import Bank, Case, Exercise, Fingerprint, Group, total
from grader.feedback.diagnose import diagnose
from grader.feedback.examples import smallest_failure, to_example
from grader.feedback.notes import passed_over_notes, second_call_note
from grader.feedback.symptoms import symptoms
from grader.intake.submission import Submission
from grader.judge.verdict import Judgement
from grader.result import CaseResult, ExerciseResult, GroupResult, Points, Result
from grader.sandbox.outcome import Frame
from grader.sandbox.remote import Options
from grader.text import one_line

from .probes import probe, second_call_differs
from .public import Runs, run_public
from .trial import Trial

Fingerprints = Callable[[Exercise], Sequence[Fingerprint]]


def grade(trial: Trial, bank: Bank, submission: Submission, known: Fingerprints) -> Result:
    """`bank` may be a part of the trial's own."""
    public = [run_public(trial, exercise) for exercise in bank.exercises]
    stateful = [
        exercise.function
        for exercise, runs in zip(bank.exercises, public)
        if _answers(runs) and second_call_differs(trial, exercise)
    ]
    notes = [*passed_over_notes(trial.session.passed_over), *second_call_note(stateful)]
    hidden = [_run_hidden(trial, exercise, runs) for exercise, runs in zip(bank.exercises, public)]
    trial.session.end_worker()  # nothing shown may come from a process that saw a hidden maze
    exercises = tuple(
        _conclude(trial, exercise, shown, unseen, known)
        for exercise, shown, unseen in zip(bank.exercises, public, hidden)
    )
    groups = [group for exercise in bank.exercises for group in exercise.groups]
    not_run = sum(group.hidden_count - len(group.hidden) for group in groups)
    return Result(
        student=submission.student,
        course=bank.title,
        score=_sum([exercise.score for exercise in exercises]),
        max_score=bank.points,
        problem=next((each.message for each in exercises if each.score is None), ""),
        is_grader_error=any(each.score is None for each in exercises),
        provisional=not any(group.hidden for group in groups),
        hidden_cases_not_run=not_run,
        sandbox=trial.session.sandbox.name,
        exercises=exercises,
        notes=(*submission.choices, *notes),
    )


def ungraded(bank: Bank, submission: Submission, problem: str, *, is_ours: bool = False) -> Result:
    return Result(
        student=submission.student,
        course=bank.title,
        score=None,
        max_score=bank.points,
        problem=problem,
        is_grader_error=is_ours,
        notes=submission.choices,
    )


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
        _score(group, public[group.name], hidden.get(group.name, [])) for group in exercise.groups
    )
    score = _sum([group.score for group in groups])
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


def _score(group: Group, public: list[Judgement], hidden: list[Judgement]) -> GroupResult:
    cases = (*_results(group.public, public), *_results(group.hidden, hidden))
    verdicts = {case.verdict for case in cases}
    score = None if "grader_error" in verdicts else group.points if verdicts == {"passed"} else 0
    return GroupResult(group.name, score, group.points, cases)


def _results(cases: Sequence[Case], judgements: list[Judgement]) -> list[CaseResult]:
    ran = [
        CaseResult(case.name, each.verdict, case.hidden, "" if case.hidden else each.message)
        for case, each in zip(cases, judgements)
    ]
    return ran + [CaseResult(case.name, "skipped", case.hidden) for case in cases[len(ran) :]]


def _sum(scores: list[Points | None]) -> Points | None:
    known = [score for score in scores if score is not None]
    return total(known) if len(known) == len(scores) else None


def _definition(trial: Trial, function: str) -> tuple[Frame, ...]:
    """The function's `def` line, for tools that annotate the source."""
    for path, text in trial.session.source.files.items():
        if found := re.search(rf"^def {function}\b.*", text, re.MULTILINE):
            line = text.count("\n", 0, found.start()) + 1
            return (Frame(one_line(path), line, function, one_line(found[0], 120)),)
    return ()
