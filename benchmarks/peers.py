"""The graders that mazegrade is measured against, each set up at its best.

All read the same cases from a marshal file, the quickest form to load.

    python benchmarks/peers.py floor CASES SUBMISSION...
    python benchmarks/peers.py gradescope CASES SUBMISSION
"""

import marshal
import sys
from importlib.util import module_from_spec, spec_from_file_location


def load_cases(path):
    with open(path, "rb") as file:
        return marshal.loads(file.read())


def load_solver(path):
    spec = spec_from_file_location("solver", path)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def call(solver, case):
    maze, *ends = case["args"]
    return getattr(solver, case["function"])([row[:] for row in maze], *ends)


def is_right(case, got):
    """As a careful instructor would compare: any legal path of the shortest length will do."""
    expected = case["expected"]
    if got == expected:
        return True
    if case["exercise"] != "shortest-path" or not got or not expected:
        return not got and not expected
    maze = case["args"][0]
    return (
        (len(got), got[0], got[-1]) == (len(expected), expected[0], expected[-1])
        and all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in zip(got, got[1:]))
        and all(row >= 0 <= col and not maze[row][col] for row, col in got)
    )


def count_right(path):
    solver = load_solver(path)
    return sum(is_right(case, call(solver, case)) for case in CASES)


def floor(submissions):
    """Import, call and compare, on every core, with no isolation and no report."""
    from multiprocessing import get_context

    with get_context("fork").Pool() as pool:
        counts = pool.map(count_right, submissions, chunksize=1)
    return int(min(counts) < len(CASES))


def gradescope(submissions):
    import unittest

    from gradescope_utils.autograder_utils.decorators import weight
    from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

    solver = load_solver(submissions[0])

    def make_test(case):
        return weight(1)(lambda self: self.assertTrue(is_right(case, call(solver, case))))

    tests = {f"test_{index}": make_test(case) for index, case in enumerate(CASES)}
    suite = unittest.defaultTestLoader.loadTestsFromTestCase(
        type("Mazes", (unittest.TestCase,), tests)
    )
    return int(not JSONTestRunner(visibility="visible").run(suite).wasSuccessful())


if __name__ == "__main__":
    sys.setrecursionlimit(100_000)
    CASES = load_cases(sys.argv[2])
    sys.exit({"floor": floor, "gradescope": gradescope}[sys.argv[1]](sys.argv[3:]))
