"""`mazegrade check`."""

import os
from argparse import Namespace
from pathlib import Path

from grader import report
from grader.course.bank import Bank
from grader.course.folder import Course
from grader.errors import InputError
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.single import read_submission
from grader.intake.submission import Submission
from grader.report import table
from grader.result import Result
from grader.sandbox.backend import Sandbox
from grader.text import one_line

from .console import has_colour, note, show
from .courses import find_course, hidden_secret
from .replay import show_case


def run(options: Namespace) -> int:
    course = find_course(options)
    path = options.path or (Path() if isinstance(course, Course) else course.root)
    if options.case and (options.format != "table" or options.also):
        raise InputError("--case draws one case as text. Leave out --format and --also.")
    for _, file in options.also:
        if file.suffix.lower() in (".py", ".ipynb", ".zip") or file.resolve() == path.resolve():
            raise InputError(f"--also would write a report over {file}. Name another file.")
    exclude = [course.reference] if isinstance(course, Course) else []
    with open_sandbox(options.sandbox, course, for_many=options.hidden) as sandbox:
        whole = load_bank(course, sandbox, hidden_secret(course, options))
        bank = whole.only(options.exercise)

        def check() -> int:
            submission = read_submission(path, whole.functions, exclude, whole.provided)
            return _check(bank, submission, sandbox, path, options)

        if not options.watch:
            return check()
        from .watch import on_every_save

        on_every_save(path, check)
        return 0


def _check(
    bank: Bank, submission: Submission, sandbox: Sandbox, path: Path, options: Namespace
) -> int:
    if submission.problem and options.format == "table" and not options.also:
        raise InputError(f"{path}: {submission.problem}")
    if options.case:
        return show_case(bank, submission, sandbox, options.case)
    result = grade(bank, submission, sandbox)
    if options.format == "table":
        show(table.screen(result, has_colour()) + _next_step(result, submission, options))
    else:
        show(report.render(result, options.format), options.format)
    for format_name, file in options.also:
        file.write_bytes(report.render(result, format_name).encode())
    if result.score is None:
        note(f"mazegrade: {path}: {result.problem}")
        return 3 if result.is_grader_error else 2
    return 0 if result.is_passed else 1


def _next_step(result: Result, submission: Submission, options: Namespace) -> str:
    failed = next((each for each in result.exercises if not each.is_passed), None)
    if failed is None or result.score is None:
        return ""
    words = [options.check_command or "mazegrade check"]
    words += [_quoted(options.path)] if options.path else []
    if options.course and not options.check_command:
        words += ["--course", _quoted(options.course)]
    words += ["--sandbox", options.sandbox] if options.sandbox != "auto" else []
    words += ["--exercise", failed.name]
    cases = [case for group in failed.groups for case in group.cases if case.message]
    if failed.smallest_failure and cases:
        case = failed.smallest_failure.case or cases[0].name
        words += ["--case", _quoted(case)]
        return f"\nNext, to see a failing case with all that it prints:\n  {' '.join(words)}\n"
    return f"\nNext, edit {one_line(submission.entry)} and run:\n  {' '.join(words)}\n"


def _quoted(word: object) -> str:
    import shlex

    text = one_line(str(word), 4000)
    return (f'"{text}"' if " " in text else text) if os.name == "nt" else shlex.quote(text)
