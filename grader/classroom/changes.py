"""Whose score has moved since the last complete run, and why."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.text import points

from .row import Basis, Row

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
    students: list[Row]


def changes_since(report: Path, rows: Sequence[Row]) -> list[str]:
    try:
        earlier = msgspec.json.decode(report.read_bytes(), type=_Earlier).students
    except (FileNotFoundError, msgspec.DecodeError, ValueError):
        return []
    before = {row.student: row for row in earlier}
    changes = []
    for row in rows:
        old = before.pop(row.student, None)
        if old is None:
            changes.append(f"{row.student}: new, {_score(row)}")
        elif (old.score, old.final_score) != (row.score, row.final_score):
            changes.append(f"{row.student}: {_score(old)} -> {_score(row)} ({_why(old, row)})")
    gone = "no longer among the submissions; see removed/"
    return changes + [f"{name}: was {_score(row)}, {gone}" for name, row in before.items()]


def _score(row: Row) -> str:
    return points(row.final_score) or "blank"


def _why(old: Row, new: Row) -> str:
    fields = Basis.__struct_fields__
    causes = [
        CAUSES[name] for name in fields if getattr(old.basis, name) != getattr(new.basis, name)
    ]
    causes += ["the adjustment"] * (old.adjustment != new.adjustment)
    return f"{' and '.join(causes)} changed" if causes else "graded again"
