"""Phrases and rows that several formats share."""

from grader.judge.answer import show
from grader.result import Example, ExerciseResult, GroupResult, Result
from grader.text import count, points

VERDICTS = {
    "passed": "passed",
    "wrong_answer": "wrong answer",
    "bad_format": "bad format",
    "crashed": "crashed",
    "over_limit": "over a limit",
    "not_attempted": "not attempted",
    "skipped": "skipped",
    "grader_error": "grader error",
}


def out_of(part: Result | ExerciseResult | GroupResult) -> str:
    return f"{points(part.score) or '-'}/{points(part.max_score)}"


def group_verdict(group: GroupResult) -> str:
    failure = group.first_failure
    if failure is None:
        return VERDICTS["passed"]
    return VERDICTS[failure.verdict] + (" on a hidden case" if failure.hidden else "")


def losses(exercise: ExerciseResult) -> str:
    """The failed groups, gathered by verdict."""
    by_verdict: dict[str, list[str]] = {}
    for group in exercise.groups:
        if group.first_failure:
            by_verdict.setdefault(group_verdict(group), []).append(group.name)
    return "; ".join(
        f"{verdict}: "
        + ("every group" if 1 < len(names) == len(exercise.groups) else ", ".join(names))
        for verdict, names in by_verdict.items()
    )


def score_rows(result: Result) -> list[tuple[str, str, str]]:
    rows = [(each.name, out_of(each), losses(each) or "passed") for each in result.exercises]
    return [*rows, ("Total", out_of(result), "provisional" if result.provisional else "")]


def provisional_note(result: Result) -> str:
    if not result.provisional:
        return ""
    hidden = count(result.hidden_cases_not_run, "hidden case")
    return f"This score is provisional: {hidden} did not run."


def answer_lines(example: Example, most: int) -> list[tuple[str, str]]:
    is_path = example.answer_kind == "path"
    lines = [("Expected", show(example.expected, most, is_path))]
    is_shown = example.got is not None or example.verdict == "wrong_answer"
    if is_shown or "returned None" in example.message or example.verdict == "passed":
        lines.append(("Returned", show(example.got, most, is_path)))
    return lines
