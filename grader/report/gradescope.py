"""Gradescope's results.json. Public cases show at once; points wait until grades are published."""

from typing import Any

from grader.result import ExerciseResult, Result

from .data import to_json
from .failure import describe_error, describe_exercise
from .words import about, breach_text, final_text, reason

NOT_YOUR_SCORE = "This is not your score: please tell your instructor."


def render(result: Result) -> str:
    errors = ["\n".join(describe_error(error)) for error in result.errors]
    output = [result.problem, *errors, *result.notes, final_text(result)]
    document = {
        "output": "\n".join(filter(None, output)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
    }
    if result.score is None:
        return to_json(document | _not_graded(result))
    final = result.final.score if result.final else None
    tests = [test for exercise in result.exercises for test in _tests(exercise)]
    return to_json(document | {"score": result.score if final is None else final, "tests": tests})


def _not_graded(result: Result) -> dict[str, Any]:
    failed = {"name": "Not graded", "status": "failed", "output": result.problem}
    if not result.is_grader_error:  # the student can upload again
        return {"score": 0, "tests": [failed]}
    # Gradescope has no blank: without a total, every test needs a score. These are 0 out of 0,
    # and while one is unpublished the student is shown no total.
    unscored = {"status": "failed", "score": 0, "max_score": 0}
    tests = [
        failed | unscored | {"output": NOT_YOUR_SCORE},
        unscored
        | {"name": "Grader error: regrade before publishing", "visibility": "after_published"},
    ]
    return {"tests": tests}


def _tests(exercise: ExerciseResult) -> list[dict[str, Any]]:
    public = [case for group in exercise.groups for case in group.cases if not case.hidden]
    passed = sum(case.verdict == "passed" for case in public)
    feedback = "" if exercise.is_passed else "\n".join(describe_exercise(exercise))
    is_public_failure = passed < len(public) or any(each.points for each in exercise.breaches)
    overview = {
        "name": f"{exercise.name}: {passed} of {len(public)} public cases",
        "status": "failed" if is_public_failure else "passed",
        "output": feedback if is_public_failure else "",
        "visibility": "visible",
    }
    groups = [
        {
            "name": f"{exercise.name}: {group.name}",
            "score": group.score,
            "max_score": group.max_score,
            "status": "passed" if group.is_full else "failed",
            "output": " ".join(filter(None, (about(group), reason(group))))
            + (f"\n\n{feedback}" if group.first_failure and not is_public_failure else ""),
            "visibility": "after_published",
        }
        for group in exercise.groups
    ]
    breaches = [
        {
            "name": f"{exercise.name}: {breach_text(breach)}",
            "score": -breach.points,
            "max_score": 0,
            "status": "failed" if breach.points else "passed",
            "visibility": "visible",
        }
        for breach in exercise.breaches
    ]
    return [overview, *groups, *breaches]
