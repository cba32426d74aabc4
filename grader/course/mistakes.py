"""The files of reference/mistakes/. Each is a submission whose docstring is its hint."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError

from .folder import Course
from .settings import read_text

# Some mistakes are syntax errors, so these files are read as text and never parsed.
_HINT = re.compile(r'\A(?:\s*#.*\n)*\s*"""([\s\S]+?)"""')
_ORDER = re.compile(r"^(MOVES|ORDER) = (\[[-\d\s(),]+\])", re.MULTILINE)
_VARIANT = re.compile(r"^# Variant: (.+)$", re.MULTILINE)
# As written, reversed, and two that favour rows or columns.
ORDERS = ((0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 1, 3), (1, 2, 3, 0))


class Mistake(NamedTuple):
    name: str
    path: Path
    source: str
    hint: str

    def defines(self, function: str) -> bool:
        return bool(re.search(rf"^def {function}\(", self.source, re.MULTILINE))

    def variants(self) -> list[list[str]]:
        """For each way of making the mistake, its source in each neighbour order.

        A `# Variant: X = 1` line is appended as code. A list named MOVES is reordered.
        """
        has_moves = re.search(r"^MOVES = ", self.source, re.MULTILINE)
        orders = [f"MOVES = [MOVES[i] for i in {order}]" for order in ORDERS] if has_moves else [""]
        return [
            [f"{self.source}\n{variant}\n{order}\n" for order in orders]
            for variant in ("", *_VARIANT.findall(self.source))
        ]


def read_mistakes(course: Course) -> list[Mistake]:
    folder = course.reference / "mistakes"
    task_order = _ORDER.search(read_text(course.reference / "solver.py"))
    mistakes = []
    for path in sorted([*folder.glob("*.py"), *folder.glob("*.py.txt")]):
        source = read_text(path)
        if task_order:  # so that hints stay true when an author changes the order
            source = _ORDER.sub(lambda found: f"{found[1]} = {task_order[2]}", source, count=1)
        hint = _HINT.match(source)
        if not hint:
            raise InputError(f'{path} has no hint. Start it with a """docstring""" that gives one.')
        name = path.name.partition(".")[0].replace("_", "-")
        mistakes.append(Mistake(name, path, source, " ".join(hint[1].split())))
    return mistakes
