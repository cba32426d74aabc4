"""Reasons for staff to look at a submission. None of them changes a score."""

from collections import defaultdict
from collections.abc import Sequence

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
    alike: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        alike[row.shape].append(row.student)

    def flags(row: Row) -> tuple[str, ...]:
        found = []
        if row.shape not in untouched:
            twins = alike[row.shape]
            if others := [name for name in twins[:4] if name != row.student]:
                found.append(f"{SAME_CODE} {listed(others, 3, len(twins) - 1)}")
            if row.shape in shipped:
                found.append(f"{SAME_CODE} the course's {shipped[row.shape]}")
        if row.hidden_only:
            found.append(f"{HIDDEN_ONLY} {listed(row.hidden_only, 2)}")
        if row.student in foreign:
            found.append(f"made from the handout of another course, {foreign[row.student]}")
        return tuple(found)

    return [replace(row, flags=flags(row)) for row in rows]
