"""The pytest peer: one test for each case, with no plugin but pytest-timeout, and no diffs."""

import os
import sys

import pytest
from peers import call, is_right, load_cases, load_solver

sys.setrecursionlimit(100_000)
CASES = load_cases(os.environ["CASES"])
SOLVER = load_solver(os.environ["SOLVER"])


@pytest.mark.parametrize("index", range(len(CASES)))
def test_case(index):
    case = CASES[index]
    assert is_right(case, call(SOLVER, case))
