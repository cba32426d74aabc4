"""`mazegrade check`."""

import os
from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from grader import report
from grader.course.folder import Course
from grader.course.handout import Handout
from grader.errors import InputError
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.grading.rerun import Choice, Rerun, named_cases, own_maze, rerun, showcase
from grader.intake.single import read_submission
from grader.intake.submission import Submission
from grader.report import table
from grader.result import ExerciseResult, Result
from grader.sandbox.backend import Sandbox
from grader.text import one_line

from .console import has_colour, note, show
from .courses import find_course, hidden_secret
from .replay import Browser, show_reruns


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
        self.browser = Browser()

    def run(self) -> int:
        options = self.options
        exclude = [self.course.reference] if isinstance(self.course, Course) else []
        submission = read_submission(self.path, self.functions, exclude, self.bank.provided)
        if submission.problem and options.format == "table" and not options.also:
            raise InputError(f"{self.path}: {submission.problem}")
        if options.case:
            return self._run_cases(submission, named_cases(self.bank, options.case))
        if options.maze:
            ends = options.start, options.end
            choices = own_maze(self.bank, self.course, self.sandbox, options.maze, ends)
            return self._run_cases(submission, choices)
        return self._grade(submission)

    def _run_cases(self, submission: Submission, choices: list[Choice]) -> int:
        reruns = rerun(self.bank, submission, self.sandbox, choices)
        # With one task of three begun, the other two would only scroll it off the screen.
        reruns = [each for each in reruns if each.example.verdict != "not_attempted"] or reruns
        status = show_reruns(reruns)
        if self.options.show:
            self.browser.show(self.bank.title, reruns)
        if self.options.debug:
            self._debug(submission, min(reruns, key=lambda each: each.example.verdict == "passed"))
        return status

    def _grade(self, submission: Submission) -> int:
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
        if result.score is None:
            note(f"mazegrade: {self.path}: {result.problem}")
            return 3 if result.is_grader_error else 2
        if options.show:
            exercises = zip(self.bank.exercises, result.exercises)
            right = [showcase(exercise) for exercise, each in exercises if each.is_passed]
            reruns = rerun(self.bank, submission, self.sandbox, right)
            self.browser.show(self.bank.title, reruns, result)
        if options.debug:
            [chosen] = rerun(self.bank, submission, self.sandbox, [self._failure_shown(result)])
            self._debug(submission, chosen)
        return 0 if result.is_passed else 1

    def _failure_shown(self, result: Result) -> Choice:
        for exercise in result.exercises:
            if exercise.smallest_failure:
                return named_cases(self.bank.only(exercise.name), exercise.smallest_failure.case)[0]
        return showcase(self.bank.exercises[0])

    def _debug(self, submission: Submission, chosen: Rerun) -> None:
        from .debug import write_script

        script = _quoted(os.path.relpath(write_script(chosen, submission, self.path)))
        python = self.options.check_command.partition(" ")[0] or "python"
        note(
            f"\nTo debug {chosen.exercise.name} on {one_line(chosen.example.case)}, "
            f"run this, or choose Debug on that file in your editor:\n  {python} {script}\n"
            "It runs outside the sandbox, so use it only on your own code."
        )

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
        words += (
            ["--course", options.course] if options.course and not options.check_command else []
        )
        words += ["--sandbox", options.sandbox] if options.sandbox != "auto" else []
        program = options.check_command or "mazegrade check"
        return " ".join([program, *map(_quoted, [*words, *arguments])])


def _quoted(word: object) -> str:
    import shlex

    text = one_line(str(word), 4000)
    return (f'"{text}"' if " " in text else text) if os.name == "nt" else shlex.quote(text)
