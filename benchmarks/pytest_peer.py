"""The pytest peer: one test for each case, with no plugin but pytest-timeout, and no diffs."""

import json
import os
import sys
from pathlib import Path

import pytest
from peers import call, is_right, load_cases, load_solver

sys.setrecursionlimit(100_000)
CASES = load_cases(os.environ["CASES"])
SOLVER = load_solver(os.environ["SOLVER"])
VALIDATORS = {}
if os.environ.get("SCHEMAS"):
    from jsonschema import Draft202012Validator as Standard
    from jsonschema.validators import extend

    # A cell may be a tuple, which saves converting each answer to JSON first.
    arrays = Standard.TYPE_CHECKER.redefine("array", lambda _, v: isinstance(v, list | tuple))
    for path in Path(os.environ["SCHEMAS"]).glob("*/schema.json"):
        validator = extend(Standard, type_checker=arrays)
        VALIDATORS[path.parent.name] = validator(json.loads(path.read_text()))


@pytest.mark.parametrize("index", range(len(CASES)))
def test_case(index):
    case = CASES[index]
    got = call(SOLVER, case)
    assert not VALIDATORS or VALIDATORS[case["exercise"]].is_valid(got)
    assert is_right(case, got)
