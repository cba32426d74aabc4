"""Gradescope's results.json. Public cases show at once; points wait until grades are published."""

from typing import Any

from grader.result import ExerciseResult, Result

from . import json
from .failure import describe_exercise
from .words import group_verdict


def render(result: Result) -> str:
    tests = [test for exercise in result.exercises for test in _tests(exercise)]
    document = {
        "output": "\n".join(filter(None, [result.problem, *result.notes])),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
    }
    if result.score is not None:
        return json.render({**document, "score": result.score, "tests": tests})
    failed = {"name": "Not graded", "status": "failed", "output": result.problem}
    # With no solver to grade, the student can upload again. A grader error must not become a 0.
    score = {} if result.is_grader_error else {"score": 0}
    return json.render({**document, **score, "tests": [failed]})


def _tests(exercise: ExerciseResult) -> list[dict[str, Any]]:
    public = [case for group in exercise.groups for case in group.cases if not case.hidden]
    passed = sum(case.verdict == "passed" for case in public)
    feedback = "" if exercise.is_passed else "\n".join(describe_exercise(exercise))
    is_public_failure = passed < len(public)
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
            "status": "failed" if group.first_failure else "passed",
            "output": group_verdict(group)
            + (f"\n\n{feedback}" if group.first_failure and not is_public_failure else ""),
            "visibility": "after_published",
        }
        for group in exercise.groups
    ]
    return [overview, *groups]
