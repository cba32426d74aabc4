"""The engine as pytest sees it, for a handout's test_solver.py."""

from functools import cached_property
from pathlib import Path

import pytest

from grader.course.handout import Handout
from grader.errors import GraderError, InputError
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.single import read_submission
from grader.report.failure import describe_breaches, describe_exercise, wrap
from grader.report.words import VERDICTS, out_of, reason
from grader.result import ExerciseResult, Result
from grader.text import defuse


class PublicCases:
    """A test for each public case, and one for each exercise's rules that can cost points."""

    def __init__(self, folder: Path) -> None:
        self.handout = Handout(folder.resolve())
        bank = self.handout.bank
        self.names = {
            f"{e.name}/{g.name}/{c.name}": (e.name, g.name, c.name) for e, g, c in bank.cases()
        }
        self.names |= {
            f"{each.name}/rules": (each.name, "", "")
            for each in bank.exercises
            if any(rule.deduct for rule in each.rules)
        }
        self._explained: set[str] = set()

    def expect_to_pass(self, name: str) -> None:
        if isinstance(self._result, str):
            pytest.fail(defuse(self._result), pytrace=False)
        exercise_name, group_name, case_name = self.names[name]
        exercise = next(each for each in self._result.exercises if each.name == exercise_name)
        if case_name:
            lines = self._failure(exercise, group_name, case_name)
        else:
            lines = describe_breaches(exercise, colour=False) if exercise.is_docked else []
        if lines:
            pytest.fail(defuse("\n".join(lines)), pytrace=False)

    def _failure(self, exercise: ExerciseResult, group_name: str, case_name: str) -> list[str]:
        group = next(each for each in exercise.groups if each.name == group_name)
        case = next(each for each in group.cases if each.name == case_name)
        if case.verdict == "passed":
            return []
        if case.verdict == "skipped":
            pytest.skip("an earlier case of this group failed")
        if case.verdict == "not_attempted":
            return wrap(f"{VERDICTS[case.verdict]}: {exercise.message or case.message}")
        lines = wrap(f"{VERDICTS[case.verdict]}: {case.message}")
        if case is group.first_failure:
            lines += wrap(f"{group.name} gets {out_of(group)}. {reason(group)}")
        if exercise.name not in self._explained:  # fifty failures are not fifty pictures
            self._explained.add(exercise.name)
            lines += ["", *describe_exercise(exercise), ""]
        return [*lines, f"To see it: python check.py --exercise {exercise.name} --case {case.name}"]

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
