"""From judgements to points: a group earns the share that its weakest case does."""

from collections.abc import Sequence
from math import floor

from grader.course.bank import Case, Exercise, Group, total
from grader.judge.slips import SLIPS
from grader.judge.verdict import Judgement
from grader.result import CaseResult, ExerciseResult, GroupResult, Points
from grader.sandbox.outcome import Crashed, OverLimit
from grader.text import one_line

Runs = dict[str, list[Judgement]]  # of one exercise, by group

# By the kind of fault, or else the verdict. A reason should fit in a column of the score table.
REASONS = {
    "wrong-start": "a path does not begin at the start",
    "wrong-end": "a path does not get to the end",
    "outside": "a path leaves the maze",
    "wall": "a path goes through a wall",
    "revisit": "a path passes a cell twice",
    "jump": "a path jumps between cells",
    "no-path": "you find no path where there is one",
    "other-route": "legal paths, but not the task's",
    "longer": "a path is not a shortest one",
    "dearer": "a path is not a cheapest one",
    "shape": "an answer has the wrong shape",
    "cell": "some cells hold the wrong value",
    "format": "an answer is not in the task's form",
    "effort": "you ask about too many cells",
    "wrong_answer": "an answer is wrong",
    "bad_format": "an answer is not in the task's form",
    "crashed": "your code crashes",
    "over_limit": "your code goes over a limit",
    "not_attempted": "not written yet",
    "grader_error": "it could not be graded",
}
OVER_LIMIT = {"memory": "it uses too much memory", "size": "an answer is far too large"}


def score_exercise(exercise: Exercise, public: Runs, hidden: Runs) -> ExerciseResult:
    runs = [(group, public[group.name], hidden.get(group.name, [])) for group in exercise.groups]
    shut = [group for group, *judgements in runs if _is_shut(group, *judgements)]
    gate = min(shut, key=lambda group: group.marks.gate or 0, default=None)
    groups = tuple(_score_group(*each, gate) for each in runs)
    score = sum_scores([group.score for group in groups])
    return ExerciseResult(exercise.name, score, exercise.points, groups, None, None)


def is_lost(group: Group, public: list[Judgement]) -> bool:
    """Whether no further case could change a score."""
    if group.marks.gate is not None:
        return not _shows_the_search(group.public, public)
    return _weakest(group.public, public) == 0


def sum_scores(scores: list[Points | None]) -> Points | None:
    known = [score for score in scores if score is not None]
    return total(known) if len(known) == len(scores) else None


def _is_shut(group: Group, public: list[Judgement], hidden: list[Judgement]) -> bool:
    return group.marks.gate is not None and not (
        _shows_the_search(group.public, public) and _shows_the_search(group.hidden, hidden)
    )


def _shows_the_search(cases: Sequence[Case], judgements: list[Judgement]) -> bool:
    """Half will do, since a search that picks its way by chance can be lucky or unlucky once."""
    near = sum(bool(each.credit or (each.miss and each.miss.keeps)) for each in judgements)
    return 2 * near >= len(cases)


def _weakest(cases: Sequence[Case], judgements: list[Judgement]) -> float:
    if len(judgements) < len(cases):
        return 0
    return min((each.credit for each in judgements), default=1)


def _score_group(
    group: Group, public: list[Judgement], hidden: list[Judgement], gate: Group | None
) -> GroupResult:
    cases = (*_results(group.public, public), *_results(group.hidden, hidden))
    shown = _weakest(group.public, public)
    share = min(shown, _weakest(group.hidden, hidden))
    if share == 1:
        reason = "Every case passed."
    elif share < shown:  # of a hidden case, only the verdict may be told
        verdict = min(hidden, key=lambda each: each.credit).verdict
        reason = f"On a hidden case, {REASONS[verdict]}."
    else:
        reason = _reason(group, min(public, key=lambda each: each.credit))
    if gate and share:
        scale = gate.marks.gate or 0
        scaled = f"Only {scale:.0%} counts until {gate.name} is right."
        reason, share = scaled if share == 1 else f"{reason} {scaled}", share * scale
    # Rounded down, so that a near miss never comes to full marks.
    score = group.points if share == 1 else total([floor(100 * group.points * share + 1e-6) / 100])
    is_blank = any(case.verdict == "grader_error" for case in cases)
    return GroupResult(
        group.name, None if is_blank else score, group.points, cases, group.marks.about, reason
    )


def _reason(group: Group, weakest: Judgement) -> str:
    is_other_route = weakest.remaining and weakest.remaining.kind == "other-route"
    if is_other_route and group.marks.other_route and weakest.miss and not weakest.miss.keeps:
        return "You find the shortest path, not the task's."
    words = [SLIPS[name].words for name in weakest.slips] if weakest.credit else []
    if weakest.remaining or not words:
        words.append(_what_is_wrong(weakest))
    text = "; ".join(dict.fromkeys(words))
    kept = f": {weakest.credit:.0%} kept" if weakest.credit else ""
    return f"{text[0].upper()}{text[1:]}{kept}."


def _what_is_wrong(judgement: Judgement) -> str:
    outcome, miss = judgement.outcome, judgement.miss
    fault = judgement.remaining or judgement.fault
    if fault and fault.kind == "custom":
        return fault.message.rstrip(".") or REASONS[judgement.verdict]
    if miss and miss.is_mended and miss.keeps:
        return "you reach the end, but the path is broken"
    if fault and fault.step is not None and not judgement.case.expected:
        return "you return cells where there is no path"
    is_there_already = judgement.case.expected == [[*judgement.case.maze.start]]
    if fault and fault.kind != "format" and is_there_already:
        return "start = end should give [start]"
    if fault and fault.kind in REASONS:
        return REASONS[fault.kind]
    if judgement.verdict == "crashed" and isinstance(outcome, Crashed) and outcome.error:
        return f"your code crashes with {one_line(outcome.error, 30)}"
    if isinstance(outcome, OverLimit):
        return OVER_LIMIT.get(outcome.limit, "too slow, or it never ends")
    return REASONS[judgement.verdict]


def _results(cases: Sequence[Case], judgements: list[Judgement]) -> list[CaseResult]:
    by_name = {each.case.name: each for each in judgements}
    return [_result(case, by_name.get(case.name)) for case in cases]


def _result(case: Case, judgement: Judgement | None) -> CaseResult:
    if judgement is None:
        return CaseResult(case.name, "skipped", case.hidden)
    if case.hidden or judgement.verdict == "passed":
        return CaseResult(case.name, judgement.verdict, case.hidden)
    credit = round(judgement.credit, 4)
    return CaseResult(case.name, judgement.verdict, False, judgement.message, credit)
