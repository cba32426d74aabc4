"""Finding and reading the cells of an export."""

import re

from grader.gradebook.book import Row
from grader.intake.names import fold

_NUMBER = re.compile(r"-?(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)")


def find(header: Row, *names: str) -> list[int]:
    """The columns with these headings, in any letter case and spacing, in the order asked."""
    headings = list(enumerate(map(squashed, header)))
    return [index for name in map(squashed, names) for index, found in headings if found == name]


def pick(row: Row, columns: list[int]) -> tuple[str, ...]:
    return tuple(row[index] for index in columns if row[index])


def squashed(text: str) -> str:
    return re.sub(r"[\s_-]", "", fold(text))


def number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
