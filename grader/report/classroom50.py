"""The scores of Classroom 50's result.json. The bundle's autograder.py adds who and when."""

from grader.result import Result

from . import json


def render(result: Result) -> str:
    label = " (provisional)" if result.provisional else ""
    tests = [
        {
            "test-name": f"{exercise.name}: {group.name}{label}",
            "passed": not group.first_failure,
            "score": int(group.score or 0),
            "max-score": int(group.max_score),
        }
        for exercise in result.exercises
        for group in exercise.groups
    ]
    most = int(result.max_score)
    missing = {"test-name": "solver.py was found", "passed": False, "score": 0, "max-score": most}
    return json.render(
        {"score": int(result.score or 0), "max-score": most, "tests": tests or [missing]}
    )
