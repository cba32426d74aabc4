"""From judgements to points: a group is passed whole or not at all."""

from collections.abc import Sequence

from grader.course.bank import Case, Exercise, Group, total
from grader.judge.verdict import Judgement
from grader.result import CaseResult, ExerciseResult, GroupResult, Points

Runs = dict[str, list[Judgement]]  # of one exercise, by group


def score_exercise(exercise: Exercise, public: Runs, hidden: Runs) -> ExerciseResult:
    groups = tuple(
        score_group(group, public[group.name], hidden.get(group.name, []))
        for group in exercise.groups
    )
    score = sum_scores([group.score for group in groups])
    return ExerciseResult(exercise.name, score, exercise.points, groups, None, None)


def is_lost(group: Group, public: list[Judgement]) -> bool:
    """Whether no further case could change the group's score."""
    return any(each.verdict != "passed" for each in public)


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
