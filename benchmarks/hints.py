"""Grades model-labelled buggy solvers, and counts the causes that are named truly and falsely.

python benchmarks/hints.py [FILE ...]
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from grader.course.folder import Course
from grader.course.locate import builtin_root
from grader.grading.grade import grade
from grader.grading.parallel import in_parallel
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.submission import Submission
from grader.sandbox.backend import Sandbox

DATA = Path(__file__).parent.parent / "tests/data"


class Solver(NamedTuple):
    name: str
    function: str
    bugs: list[set[str]]  # for each, the names that are true of it
    source: str


def read_solvers(path: Path) -> Iterator[Solver]:
    """Each begins `===== name function bug,bug|its-other-name`."""
    parts = re.split(r"^===== (.*)\n", path.read_text("utf-8"), flags=re.MULTILINE)
    for header, source in zip(parts[1::2], parts[2::2]):
        name, function, bugs = header.split()
        yield Solver(name, function, [set(bug.split("|")) for bug in bugs.split(",")], source)


def main(paths: list[Path]) -> None:
    course = Course(builtin_root())
    graded: dict[tuple[str, str], list[tuple[Solver, list[str]]]] = defaultdict(list)
    with open_sandbox("auto", course, for_many=True) as sandbox:
        bank = load_bank(course, sandbox)

        def causes(own: Sandbox, solver: Solver) -> list[str]:
            submission = Submission(solver.name, {"solver.py": solver.source})
            [result] = grade(bank.only(solver.function), submission, own).exercises
            return [each.name for each in result.diagnoses]

        for path in paths:
            for solver, named in in_parallel(sandbox, list(read_solvers(path)), causes, None):
                is_known = solver.bugs != [{"unlisted"}]
                bugs = "2 or 3" if solver.bugs[1:] else "1" if is_known else "1, unlisted"
                graded[path.name, bugs].append((solver, named))
                if false := set(named).difference(*solver.bugs):
                    print(f"False for {path.name}, {solver.name}: {', '.join(sorted(false))}")
    rows = [[*key, *_figures(graded[key])] for key in sorted(graded)]
    print(tabulate(rows, ["file", "bugs", "solvers", "first is true", "any is false", "named"]))


def _figures(graded: list[tuple[Solver, list[str]]]) -> list[object]:
    first = sum(any(bug & set(named[:1]) for bug in solver.bugs) for solver, named in graded)
    false = sum(bool(set(named).difference(*solver.bugs)) for solver, named in graded)
    found = [bool(bug & set(named)) for solver, named in graded for bug in solver.bugs]
    share = f"{first} ({first / len(graded):.0%})"
    return [len(graded), share, false, f"{sum(found)} of {len(found)} bugs"]


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])) or sorted(DATA.glob("buggy_*.txt")))
