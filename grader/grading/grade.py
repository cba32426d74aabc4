"""Grades one submission: public cases, then hidden ones, then feedback from a clean process."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from grader.course.bank import Bank, Exercise
from grader.errors import GraderError
from grader.feedback.explain import explain
from grader.feedback.notes import code_errors, second_call_note, skipped_notes, with_misplaced_code
from grader.feedback.probes import second_call_differs
from grader.intake.submission import Submission
from grader.judge.run import run_group, runner_for, task_of
from grader.judge.verdict import Judgement
from grader.result import ExerciseResult, Result
from grader.sandbox.backend import Sandbox
from grader.sandbox.outcome import Answered, raised, went_over
from grader.sandbox.runner import Limits, OverBudget, Runner

from .conduct import apply_rules
from .schedule import PATIENCE, run_groups
from .score import Runs, is_lost, score_exercise, sum_scores

SPARE_SECONDS = 60  # in a submission's budget, beside its cases' limits: for loading and feedback
NEEDS = {
    PermissionError: "the sandbox refused it a file, a program or a socket (which asyncio needs)",
    FileNotFoundError: "it needs a file that the sandbox does not have",
    ModuleNotFoundError: "it needs a module that is neither handed in nor installed",
}


def grade(bank: Bank, submission: Submission, sandbox: Sandbox) -> Result:
    if submission.problem:
        return ungraded(bank, submission, submission.problem)
    budget = SPARE_SECONDS + sum(group.seconds for _, group, _ in bank.cases())
    try:
        with runner_for(bank, submission, sandbox, budget) as runner:
            return with_misplaced_code(_grade(bank, submission, runner), bank, submission)
    except OverBudget:
        problem = (
            f"It used all of the {budget:.0f} s that one submission gets, without breaking the "
            "limit of every case. Its top-level code is probably slow: move that into a function."
        )
        return ungraded(bank, submission, problem)
    except GraderError as error:
        problem = f"Grader error: {error}. Run the command again."
        return ungraded(bank, submission, problem, is_ours=True)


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


def _grade(bank: Bank, submission: Submission, runner: Runner) -> Result:
    public = [run_public(runner, exercise) for exercise in bank.exercises]
    keep_state = [
        exercise.function
        for exercise, runs in zip(bank.exercises, public)
        if second_call_differs(runner, exercise, _all(runs))
    ]
    hidden = [_run_hidden(runner, exercise, runs) for exercise, runs in zip(bank.exercises, public)]
    groups = [group for exercise in bank.exercises for group in exercise.groups]
    if any(group.hidden for group in groups):
        runner.end_worker()  # nothing shown may come from a process that saw a hidden maze
    exercises = [_conclude(runner, *each) for each in zip(bank.exercises, public, hidden)]
    return Result(
        student=submission.student,
        course=bank.title,
        score=sum_scores([each.score for each in exercises]),
        max_score=bank.points,
        problem=next((each.message for each in exercises if each.score is None), ""),
        is_grader_error=any(each.score is None for each in exercises),
        provisional=not any(group.hidden for group in groups),
        hidden_cases_not_run=sum(group.hidden_count - len(group.hidden) for group in groups),
        sandbox=runner.sandbox.name,
        exercises=tuple(exercises),
        notes=(*submission.choices, *skipped_notes(runner), *second_call_note(keep_state)),
        errors=code_errors(runner),
        flags=tuple(_flags(runner, exercises, public)),
    )


def run_public(runner: Runner, exercise: Exercise) -> Runs:
    """If a case fails after a demo was skipped, the demo may have been needed. A plain import is
    then tried, here, before any hidden case, so that it is never a second guess at one."""
    plan = [(group, group.public) for group in exercise.groups]
    runs = run_groups(runner, exercise, plan)
    failures = (
        (group, each)
        for group in exercise.groups
        for each in runs[group.name]
        if each.verdict not in ("passed", "grader_error")
        and not raised(each.outcome, NotImplementedError)
    )
    if not (runner.demos and (first := next(failures, None))):
        return runs
    group, failure = first
    runner.with_demos.add(task_of(exercise))
    limits = Limits(group.seconds * (PATIENCE if went_over(failure.outcome, "time") else 1))
    [again] = run_group(runner, exercise, group, [failure.case], limits)
    if isinstance(again.outcome, Answered) and again.outcome != failure.outcome:
        plain = run_groups(runner, exercise, plan)
        if _merit(exercise, plain) > _merit(exercise, runs):
            return plain
    runner.with_demos.remove(task_of(exercise))
    return runs


def _run_hidden(runner: Runner, exercise: Exercise, public: Runs) -> Runs:
    alive = [group for group in exercise.groups if not is_lost(group, public[group.name])]
    return run_groups(runner, exercise, [(group, group.hidden) for group in alive])


def _merit(exercise: Exercise, runs: Runs) -> tuple[float, int]:
    answers = sum(isinstance(each.outcome, Answered) for each in _all(runs))
    groups = tuple(replace(group, hidden=()) for group in exercise.groups)
    return score_exercise(replace(exercise, groups=groups), runs, {}).score or 0, answers


def _conclude(runner: Runner, exercise: Exercise, public: Runs, hidden: Runs) -> ExerciseResult:
    result = apply_rules(runner, exercise, score_exercise(exercise, public, hidden), _all(public))
    if any(group.first_failure for group in result.groups):
        with suppress(OverBudget):  # the score stands without its feedback
            return explain(runner, exercise, result, _all(public), _all(hidden))
    return result


def _flags(runner: Runner, exercises: list[ExerciseResult], public: list[Runs]) -> Iterator[str]:
    for exercise in exercises:
        yield from (f"{exercise.name}: {breach.message}" for breach in exercise.breaches)
    if all(exercise.is_passed for exercise in exercises):
        return
    # Where lost points may be our doing, or one character's, staff should look.
    if runner.broken:
        yield "part of it is not valid Python"
    if runner.stuck:
        yield "top-level code went over a limit, and was skipped"
    outcomes = [each.outcome for runs in public for each in _all(runs)]
    for error, flag in NEEDS.items():
        if any(raised(outcome, error) for outcome in outcomes):
            yield flag


def _all(runs: Runs) -> list[Judgement]:
    return [each for judgements in runs.values() for each in judgements]
