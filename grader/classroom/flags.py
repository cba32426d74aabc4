"""Reasons for staff to look at a submission. None of them changes a score."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from grader.course.folder import Course
from grader.shape import shape
from grader.text import listed

from .row import Row

SAME_CODE = "same code as"
HIDDEN_ONLY = "passes public but fails hidden cases in"


def flagged(rows: Sequence[Row], course: Course, foreign: dict[str, str]) -> list[Row]:
    """`foreign` gives the course of each student who used another course's handout."""
    shipped = {shape([text]): name for name, text in reversed(course.solvers().items())}
    untouched = {shape([]), shape([course.template_source()])}
    alike: dict[str, dict[str, str]] = defaultdict(dict)  # for each shape, who handed it in
    for row in rows:
        alike[row.shape].setdefault(_team(row), row.student)

    def flags(row: Row) -> tuple[str, ...]:
        found = list(row.flags)
        if row.shape not in untouched:
            twins = alike[row.shape]
            if others := [name for team, name in islice(twins.items(), 4) if team != _team(row)]:
                found.append(f"{SAME_CODE} {listed(others, 3, len(twins) - 1)}")
            if row.shape in shipped:
                found.append(f"{SAME_CODE} the course's {shipped[row.shape]}")
        if row.adjustment is not None and row.score is None:
            found.append("its adjustment is not applied while it has no score")
        if row.hidden_only:
            found.append(f"{HIDDEN_ONLY} {listed(row.hidden_only, 2)}")
        if row.student in foreign:
            found.append(f"made from the handout of another course, {foreign[row.student]}")
        return tuple(found)

    return [replace(row, flags=flags(row)) for row in rows]


def _team(row: Row) -> str:
    """The members of a Gradescope group share one submission, and are not copying each other."""
    is_shared = row.origin.platform == "gradescope" and row.origin.upload_id
    return f"submission {row.origin.upload_id}" if is_shared else row.student
