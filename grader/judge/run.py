"""Runs cases of an exercise, and judges what comes back."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Any

import msgspec

from grader.course.bank import Bank, Case, CheckName, Exercise, Group
from grader.course.marks import NO_MARKS, GroupMarks
from grader.intake.submission import Submission
from grader.sandbox.backend import Sandbox
from grader.sandbox.outcome import Answered, Crashed, Outcome
from grader.sandbox.runner import Limits, Runner, Source, Task
from grader.text import one_line

from .checks import CHECKS, Check, Fault
from .verdict import Judgement, judge

CHECK_SECONDS = 10.0


def runner_for(bank: Bank, submission: Submission, sandbox: Sandbox, budget: float = inf) -> Runner:
    calls = {each.call_path: each.call_source for each in bank.exercises if each.call_source}
    files, entry = submission.files, submission.entry
    source = Source(files, entry, bank.functions, bank.python, bank.provided, calls)
    return Runner(sandbox, source, budget)


def task_of(exercise: Exercise) -> Task:
    call = exercise.call_path if exercise.call_source else ""
    return Task(exercise.function, call, exercise.serves_successors)


def run_cases(
    runner: Runner,
    exercise: Exercise,
    check: CheckName,
    cases: Sequence[Case],
    limits: Limits,
    marks: GroupMarks = NO_MARKS,
) -> list[Judgement]:
    """Fewer judgements than cases means that the rest were skipped."""
    outcomes = runner.run(task_of(exercise), cases, limits)
    return [
        judge_outcome(runner, exercise, check, case, outcome, marks)
        for case, outcome in zip(cases, outcomes)
    ]


def run_group(
    runner: Runner, exercise: Exercise, group: Group, cases: Sequence[Case], limits: Limits
) -> list[Judgement]:
    """With the group's own check and marks."""
    return run_cases(runner, exercise, group.check, cases, limits, group.marks)


def judge_outcome(
    runner: Runner,
    exercise: Exercise,
    check: CheckName,
    case: Case,
    outcome: Outcome,
    marks: GroupMarks,
) -> Judgement:
    """The runner is for a course's own check, which is confined too."""
    return judge(exercise, check_for(runner, exercise, check, case), case, outcome, marks)


def check_for(runner: Runner, exercise: Exercise, check: CheckName, case: Case) -> Check:
    if check == "custom":
        return partial(_ask_check, runner, exercise, case)
    return CHECKS[exercise.answer, check]


def _ask_check(
    runner: Runner, exercise: Exercise, case: Case, _: object, expected: Any, got: Any
) -> Fault | None:
    checker = runner.beside(f"exercises/{exercise.name}/check.py", exercise.check_source)
    arguments = {"args": case.args, "expected": expected, "got": got}
    outcome = checker.call("check", arguments, Limits(CHECK_SECONDS), case.cells)
    if isinstance(outcome, Answered):
        match msgspec.json.decode(outcome.answer):
            case None | [1, str() | None]:
                return None
            case str(sentence) if sentence:
                return Fault("custom", one_line(sentence))
            case [int(share) | float(share), str(sentence)] if sentence and 0 <= share < 1:
                return Fault("custom", one_line(sentence), keeps=share)
        what = "returned neither None nor a sentence, nor (a share from 0 to 1, a sentence)"
    elif isinstance(outcome, Crashed) and outcome.frames:
        # Not the exception's text: it could quote a hidden maze.
        what = f"failed ({outcome.error} at line {outcome.frames[-1].line})"
    else:
        what = f"failed ({outcome.message.rstrip('.')})"
    return Fault("broken-check", f"The course's {exercise.name}/check.py {what}.")
