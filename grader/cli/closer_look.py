"""`check --case`, `--maze`, `--show` and `--debug`."""

import os
from argparse import Namespace
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.bank import Bank
from grader.course.folder import Course
from grader.course.handout import Handout
from grader.grading.rerun import Choice, Rerun, named_cases, own_maze, rerun, showcase
from grader.intake.submission import Submission
from grader.result import Result
from grader.sandbox.backend import Sandbox
from grader.text import one_line

from .console import note, quoted
from .debug import write_script
from .replay import Browser, show_reruns


@dataclass
class CloserLook:
    options: Namespace
    path: Path
    course: Course | Handout
    bank: Bank
    sandbox: Sandbox
    browser: Browser = field(default_factory=Browser)

    def run_chosen_cases(self, submission: Submission) -> int:
        options, bank = self.options, self.bank
        if options.case:
            choices = named_cases(bank, options.case)
        else:
            ends = options.start, options.end
            choices = own_maze(bank, self.course, self.sandbox, options.maze, ends)
        reruns = rerun(bank, submission, self.sandbox, choices)
        # With one task of three begun, the other two would only scroll it off the screen.
        reruns = [each for each in reruns if each.example.verdict != "not_attempted"] or reruns
        status = show_reruns(reruns)
        if options.show:
            self.browser.show(bank.title, reruns)
        if options.debug:
            self._debug(submission, min(reruns, key=lambda each: each.example.verdict == "passed"))
        return status

    def follow_up(self, submission: Submission, result: Result) -> None:
        """After a whole check: its page, and a script that debugs the failure shown."""
        if self.options.show:
            choices = [
                showcase(exercise)
                for exercise, graded in zip(self.bank.exercises, result.exercises)
                if not (graded.smallest_failure and graded.smallest_failure.trace)
            ]
            reruns = rerun(self.bank, submission, self.sandbox, choices)
            reruns = [r for r in reruns if r.example.trace and r.example.verdict != "not_attempted"]
            is_all_shown = result.is_passed and reruns  # then the replays come first
            self.browser.show(self.bank.title, reruns, None if is_all_shown else result)
        if self.options.debug:
            [chosen] = rerun(self.bank, submission, self.sandbox, [self._failure_shown(result)])
            self._debug(submission, chosen)

    def _failure_shown(self, result: Result) -> Choice:
        for exercise in result.exercises:
            if exercise.smallest_failure:
                return named_cases(self.bank.only(exercise.name), exercise.smallest_failure.case)[0]
        return showcase(self.bank.exercises[0])

    def _debug(self, submission: Submission, chosen: Rerun) -> None:
        script = quoted(os.path.relpath(write_script(chosen, submission, self.path)))
        python = self.options.check_command.partition(" ")[0] or "python"
        note(
            f"\nTo debug {chosen.exercise.name} on {one_line(chosen.example.case)}, run:\n"
            f"  {python} {script}\n"
            "Or open that file in your editor, and choose Debug.\n"
            "It runs outside the sandbox, so use it only on your own code."
        )
