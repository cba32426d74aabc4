"""From judgements to points: a group is passed whole or not at all."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.course.bank import Bank, Case, Group, total
from grader.feedback.notes import passed_over_notes, second_call_note
from grader.intake.submission import Submission
from grader.judge.verdict import Judgement
from grader.result import CaseResult, ExerciseResult, GroupResult, Points, Result


class Graded(NamedTuple):
    """One exercise of one submission."""

    result: ExerciseResult
    passed_over: list[tuple[str, int, str]]
    keeps_state: bool


def assemble(bank: Bank, submission: Submission, sandbox: str, parts: Sequence[Graded]) -> Result:
    by_name = {part.result.name: part for part in parts}
    exercises = tuple(by_name[exercise.name].result for exercise in bank.exercises)
    stateful = [each.function for each in bank.exercises if by_name[each.name].keeps_state]
    passed_over = (line for part in parts for line in part.passed_over)
    groups = [group for exercise in bank.exercises for group in exercise.groups]
    return Result(
        student=submission.student,
        course=bank.title,
        score=sum_scores([exercise.score for exercise in exercises]),
        max_score=bank.points,
        problem=next((each.message for each in exercises if each.score is None), ""),
        is_grader_error=any(each.score is None for each in exercises),
        provisional=not any(group.hidden for group in groups),
        hidden_cases_not_run=sum(group.hidden_count - len(group.hidden) for group in groups),
        sandbox=sandbox,
        exercises=exercises,
        notes=(*submission.choices, *passed_over_notes(passed_over), *second_call_note(stateful)),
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


def score_group(group: Group, public: list[Judgement], hidden: list[Judgement]) -> GroupResult:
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


def sum_scores(scores: list[Points | None]) -> Points | None:
    known = [score for score in scores if score is not None]
    return total(known) if len(known) == len(scores) else None
