"""Whose score has moved since the last complete run, and why."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.text import points

from .records import Basis, Grade

CAUSES = {
    "submission": "the submission",
    "course": "the course",
    "secret": "the secret",
    "grader": "mazegrade",
    "python": "Python",
    "sandbox": "the sandbox",
    "packages": "a package",
}


class _Earlier(Struct):
    students: list[Grade]


def changes_since(report: Path, grades: Sequence[Grade]) -> list[str]:
    try:
        earlier = msgspec.json.decode(report.read_bytes(), type=_Earlier).students
    except (FileNotFoundError, msgspec.DecodeError, ValueError):
        return []
    before = {grade.student: grade for grade in earlier}
    changes = []
    for grade in grades:
        old = before.pop(grade.student, None)
        if old is None:
            changes.append(f"{grade.student}: new, {_score(grade)}")
        elif (old.score, old.final_score) != (grade.score, grade.final_score):
            changes.append(
                f"{grade.student}: {_score(old)} -> {_score(grade)} ({_why(old, grade)})"
            )
    gone = "no longer among the submissions; see removed/"
    return changes + [f"{name}: was {_score(grade)}, {gone}" for name, grade in before.items()]


def _score(grade: Grade) -> str:
    return points(grade.final_score) or "blank"


def _why(old: Grade, new: Grade) -> str:
    fields = Basis.__struct_fields__
    causes = [
        CAUSES[name] for name in fields if getattr(old.basis, name) != getattr(new.basis, name)
    ]
    causes += ["the adjustment"] * (old.adjustment != new.adjustment)
    causes += ["a manual mark"] * (old.manual_marks != new.manual_marks)
    causes += ["the late penalty"] * (old.lateness.penalty != new.lateness.penalty)
    return f"{' and '.join(causes)} changed" if causes else "graded again"
