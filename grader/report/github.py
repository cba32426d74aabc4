"""For a GitHub Actions log: the table, with workflow commands switched off, then annotations."""

import os

from grader.result import ExerciseResult, Result
from grader.text import defuse

from . import table
from .failure import describe_exercise


def render(result: Result) -> str:
    token = os.urandom(16).hex()
    annotations = [_annotation(each) for each in result.exercises if not each.is_passed]
    log = f"::stop-commands::{token}\n{defuse(table.render(result))}::{token}::\n"
    return log + "".join(annotations)


def _annotation(exercise: ExerciseResult) -> str:
    properties = {"title": exercise.name}
    if exercise.frames:
        properties = {
            "file": exercise.frames[-1].file,
            "line": str(exercise.frames[-1].line),
            **properties,
        }
    written = ",".join(
        f"{key}={_escape(value).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    message = "\n".join(describe_exercise(exercise))
    return f"::error {written}::{_escape(message)}\n"


def _escape(text: str) -> str:
    return defuse(text).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
