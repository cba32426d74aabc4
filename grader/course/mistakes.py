"""The files of reference/mistakes/. Each is a submission whose docstring is its hint."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError

from .folder import Course

# Some mistakes are syntax errors, so these files are read as text and never parsed.
_HINT = re.compile(r'\A(?:\s*#.*\n)*\s*"""([\s\S]+?)"""')
_ORDER = re.compile(r"^(MOVES|ORDER) = (\[[-\d\s(),]+\])", re.MULTILINE)
_VARIANT = re.compile(r"^# Variant: (.+)$", re.MULTILINE)
_RANGE = re.compile(r"(\w+) = (\d{1,2}) to (\d{1,2})")
# As written, reversed, and two that favour rows or columns.
ORDERS = ((0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 1, 3), (1, 2, 3, 0))


class Mistake(NamedTuple):
    name: str
    path: Path
    source: str
    docstring: str

    def defines(self, function: str) -> bool:
        """A program has no function, so any file may be one."""
        pattern = rf"^(def|class) {re.escape(function)}\b"
        return not function or bool(re.search(pattern, self.source, re.MULTILINE))

    def hint(self, function: str) -> str:
        """A paragraph that begins `function:` is that function's own. The rest is for all."""
        common, own = [], {}
        for paragraph in re.split(r"\n\s*\n", self.docstring):
            name, _, advice = paragraph.strip().partition(":")
            if name.isidentifier() and self.defines(name):
                own[name] = advice
            else:
                common.append(paragraph)
        return " ".join(own.get(function, " ".join(common)).split())

    def variants(self) -> list[list[str]]:
        """For each way of making the mistake, its source in each neighbour order.

        A `# Variant: X = 1` line is appended as code. A list of four named MOVES is reordered.
        """
        has_moves = re.search(r"^MOVES = ", self.source, re.MULTILINE)
        reorder = "MOVES = [MOVES[i] for i in {}] if len(MOVES) == 4 else MOVES"
        orders = [reorder.format(order) for order in ORDERS] if has_moves else [""]
        variants = [each for line in _VARIANT.findall(self.source) for each in _written_out(line)]
        return [
            [f"{self.source}\n{variant}\n{order}\n" for order in orders]
            for variant in ("", *variants)
        ]


def _written_out(variant: str) -> list[str]:
    """`X = 1 to 3` stands for three variants."""
    if found := _RANGE.fullmatch(variant.strip()):
        return [f"{found[1]} = {value}" for value in range(int(found[2]), int(found[3]) + 1)]
    return [variant]


def read_mistakes(course: Course) -> list[Mistake]:
    folder = course.reference / "mistakes"
    task_order = _ORDER.search(course.read(course.reference / "solver.py"))
    mistakes = []
    for path in sorted([*folder.glob("*.py"), *folder.glob("*.py.txt")]):
        source = course.read(path)
        if task_order:  # so that hints stay true when an author changes the order
            source = _ORDER.sub(lambda found: f"{found[1]} = {task_order[2]}", source, count=1)
        hint = _HINT.match(source)
        if not hint:
            raise InputError(f'{path} has no hint. Start it with a """docstring""" that gives one.')
        name = path.name.partition(".")[0].replace("_", "-")
        mistakes.append(Mistake(name, path, source, hint[1]))
    return mistakes
