"""The engine as pytest sees it, for a handout's test_solver.py."""

from functools import cached_property
from pathlib import Path

import pytest

from grader.course.handout import Handout
from grader.errors import GraderError, InputError
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.single import read_submission
from grader.report.failure import describe_exercise, wrap
from grader.report.words import VERDICTS
from grader.result import Result
from grader.text import defuse


class PublicCases:
    def __init__(self, folder: Path) -> None:
        self.handout = Handout(folder.resolve())
        cases = self.handout.bank.cases()
        self.names = {f"{e.name}/{g.name}/{c.name}": (e.name, g.name, c.name) for e, g, c in cases}
        self._drawn: set[str] = set()

    def expect_to_pass(self, name: str) -> None:
        result = self._result
        if isinstance(result, str):
            pytest.fail(defuse(result), pytrace=False)
        exercise_name, group_name, case_name = self.names[name]
        exercise = next(each for each in result.exercises if each.name == exercise_name)
        group = next(each for each in exercise.groups if each.name == group_name)
        case = next(each for each in group.cases if each.name == case_name)
        if case.verdict == "skipped":
            pytest.skip("an earlier case of this group went over a limit")
        if case.verdict != "passed":
            lines = wrap(f"{VERDICTS[case.verdict]}: {case.message}")
            if exercise.name not in self._drawn:  # once: fifty failures are not fifty pictures
                self._drawn.add(exercise.name)
                lines += (
                    ["", *describe_exercise(exercise)]
                    if exercise.smallest_failure or exercise.diagnosis
                    else []
                )
            lines += [
                "",
                f"To see this case: python check.py --exercise {exercise.name} --case {case.name}",
            ]
            pytest.fail(defuse("\n".join(lines)), pytrace=False)

    @cached_property
    def _result(self) -> Result | str:
        try:
            with open_sandbox("auto", self.handout) as sandbox:
                bank = load_bank(self.handout, sandbox)
                submission = read_submission(self.handout.root, bank.functions, (), bank.provided)
                result = grade(bank, submission, sandbox)
        except (InputError, GraderError) as error:
            return str(error)
        return result if result.exercises else result.problem
