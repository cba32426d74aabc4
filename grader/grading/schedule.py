"""Runs an exercise's groups, without running what cannot change a mark or the feedback."""

from collections.abc import Sequence
from itertools import groupby

from grader.course.bank import Case, Exercise, Group
from grader.judge.run import judge_outcome, task_of
from grader.judge.verdict import Judgement
from grader.sandbox.outcome import went_over
from grader.sandbox.runner import Limits, Runner

from .score import Runs

LARGE = 1000  # cells: such a case is not run once its group is lost
# After a hang, a case gets this share of its limit. `verify` proves that right solvers fit in it.
# From the third hang in a row, each takes that share again: an endless loop is not waited out.
PATIENCE = 1 / 4
LEAST_SECONDS = 0.01
HEADROOM = 8  # code that is slow on every call still gets this many times its usual time

Plan = Sequence[tuple[Group, Sequence[Case]]]


def run_groups(runner: Runner, exercise: Exercise, plan: Plan) -> Runs:
    """A case that has no judgement was skipped."""
    runs: Runs = {group.name: [] for group, _ in plan}
    queue = [(group, case) for group, cases in plan for case in sorted(cases, key=_size_if_large)]
    has_hung, hangs_in_a_row, least = False, 0, LEAST_SECONDS
    while queue:
        batch = _next_batch(queue, has_hung)
        seconds, share = batch[0][0].seconds, PATIENCE ** max(has_hung, hangs_in_a_row - 1)
        limits = Limits(min(seconds, max(seconds * share, least)))
        outcomes = runner.run(task_of(exercise), [case for _, case in batch], limits)
        for (group, case), outcome in zip(batch, outcomes):
            judgement = judge_outcome(runner, exercise, group.check, case, outcome, group.marks)
            runs[group.name].append(judgement)
        least = max(least, HEADROOM * runner.pace)
        hangs_in_a_row = hangs_in_a_row + 1 if went_over(outcomes[-1], "time", "idle") else 0
        has_hung = has_hung or hangs_in_a_row > 0
        rest = queue[len(outcomes) :]
        queue = [(group, case) for group, case in rest if _matters(group, case, runs[group.name])]
    return runs


def _size_if_large(case: Case) -> int:
    return case.cells if case.cells > LARGE else 0


def _next_batch(queue: list[tuple[Group, Case]], has_hung: bool) -> list[tuple[Group, Case]]:
    """The cases that can be sent together, since no outcome among them changes the plan."""

    def key(entry: tuple[Group, Case]) -> object:
        group, case = entry
        return group.seconds, has_hung and group.name, case.cells > LARGE and case.name

    return list(next(groupby(queue, key))[1])


def _matters(group: Group, case: Case, so_far: list[Judgement]) -> bool:
    """Small cases of a lost group still tell the student what else is wrong."""
    if so_far and so_far[-1].outcome.ends_worker:
        return False
    is_gate = group.marks.gate is not None  # which counts its cases
    return case.cells <= LARGE or is_gate or all(each.credit for each in so_far)
