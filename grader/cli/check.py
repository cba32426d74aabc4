"""`mazegrade check`."""

import re
from argparse import Namespace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader import report
from grader.course.folder import Course
from grader.course.handout import Handout
from grader.errors import InputError
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.single import read_submission
from grader.intake.source import code_only
from grader.intake.submission import Submission
from grader.report import table
from grader.result import ExerciseResult, Result
from grader.sandbox.backend import Sandbox
from grader.text import one_line

from .console import has_colour, note, quoted, show
from .courses import find_course, hidden_secret

if TYPE_CHECKING:
    from .closer_look import CloserLook

BREAKPOINT = re.compile(r"\b(breakpoint|set_trace)\(")


def run(options: Namespace) -> int:
    course = find_course(options)
    path = options.path or (Path() if isinstance(course, Course) else course.root)
    _refuse_clashes(options, path)
    with open_sandbox(options.sandbox, course, for_many=options.hidden) as sandbox:
        check = Check(options, path, course, sandbox)
        if not options.watch:
            return check.run()
        from .watch import on_every_save

        on_every_save(path, check.run, options.maze)
        return 0


def _refuse_clashes(options: Namespace, path: Path) -> None:
    if (options.case or options.maze) and (options.format != "table" or options.also):
        raise InputError(
            "--case and --maze draw as text, or with --show as a page. "
            "Leave out --format and --also."
        )
    if (options.start or options.end) and not options.maze:
        raise InputError("--start and --end are for a maze of your own. Add --maze FILE.")
    if options.debug and (options.hidden or options.results):
        raise InputError(
            "--debug is for your own code, outside the sandbox, so it takes no hidden cases. "
            "To look into a student's code safely, use --show."
        )
    for _, file in options.also:
        if file.suffix.lower() in (".py", ".ipynb", ".zip") or file.resolve() == path.resolve():
            raise InputError(f"--also would write a report over {file}. Name another file.")


class Check:
    """What stays the same from one save to the next."""

    def __init__(
        self, options: Namespace, path: Path, course: Course | Handout, sandbox: Sandbox
    ) -> None:
        self.options, self.path, self.course, self.sandbox = options, path, course, sandbox
        whole = load_bank(course, sandbox, hidden_secret(course, options))
        self.functions, self.bank = whole.functions, whole.only(options.exercise)

    def run(self) -> int:
        options = self.options
        exclude = [self.course.reference] if isinstance(self.course, Course) else []
        submission = read_submission(self.path, self.functions, exclude, self.bank.provided)
        if submission.problem and options.format == "table" and not options.also:
            raise InputError(f"{self.path}: {submission.problem}")
        if not options.debug and any(map(_has_breakpoint, submission.files.values())):
            note("Breakpoints are skipped here. To stop at them, add --debug.")
        if options.case or options.maze:
            return self._closer.run_chosen_cases(submission)
        result = self._grade(submission)
        if result.score is None:
            note(f"mazegrade: {self.path}: {result.problem}")
            return 3 if result.is_grader_error else 2
        if options.show or options.debug:
            self._closer.follow_up(submission, result)
        return 0 if result.is_passed else 1

    @cached_property
    def _closer(self) -> "CloserLook":
        from .closer_look import CloserLook  # a plain check need not load it

        return CloserLook(self.options, self.path, self.course, self.bank, self.sandbox)

    def _grade(self, submission: Submission) -> Result:
        options = self.options
        result = grade(self.bank, submission, self.sandbox)
        result = replace(result, exercises=tuple(map(self._with_command, result.exercises)))
        if options.format == "table":
            revision = f", revision {self.bank.revision}" if self.bank.revision else ""
            titled = replace(result, course=result.course + revision)
            show(table.screen(titled, has_colour()) + self._next_step(result, submission))
        else:
            show(report.render(result, options.format), options.format)
        for format_name, file in options.also:
            file.write_bytes(report.render(result, format_name).encode())
        return result

    def _with_command(self, exercise: ExerciseResult) -> ExerciseResult:
        example = exercise.smallest_failure
        if not (example and example.case):
            return exercise
        command = self._command("--exercise", exercise.name, "--case", example.case)
        return replace(exercise, smallest_failure=replace(example, command=command))

    def _next_step(self, result: Result, submission: Submission) -> str:
        failed = [each for each in result.exercises if not each.is_passed]
        if not failed or result.score is None or self.options.debug:
            return ""
        examples = (each.smallest_failure for each in failed if each.smallest_failure)
        example = next((each for each in examples if each.command), None)
        if example is None or result.errors:
            command = self._command("--exercise", failed[0].name)
            return f"\nNext, edit {one_line(submission.entry)} and run:\n  {command}\n"
        more = "--show to watch your search, or --debug" if example.trace else "--debug"
        return f"\nTo repeat that failure (add {more}):\n  {example.command}\n"

    def _command(self, *arguments: str) -> str:
        """This check again, in the words that its reader types."""
        options = self.options
        words = [options.path] if options.path else []
        if options.course and not options.check_command:
            words += ["--course", options.course]
        if options.sandbox != "auto":
            words += ["--sandbox", options.sandbox]
        program = options.check_command or "mazegrade check"
        return " ".join([program, *map(quoted, [*words, *arguments])])


def _has_breakpoint(text: str) -> bool:
    return bool(BREAKPOINT.search(text) and BREAKPOINT.search(code_only(text)))
