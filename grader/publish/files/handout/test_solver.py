"""One test for each public case, with the same verdicts as `python check.py`."""

from pathlib import Path

import pytest

from grader.cli.pytest_cases import PublicCases

CASES = PublicCases(Path(__file__).parent)


@pytest.mark.timeout(600)  # only a backstop: the engine stops each case itself
@pytest.mark.parametrize("case", CASES.names)
def test_case(case: str) -> None:
    CASES.expect_to_pass(case)
