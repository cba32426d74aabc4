"""`mazegrade replay`, and the showing of single cases that `check` shares."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from grader.course.bank import Bank
from grader.errors import InputError
from grader.grading.prepare import load_bank, open_sandbox
from grader.grading.rerun import Rerun, named_cases, rerun
from grader.report.failure import describe_example, heading
from grader.report.words import VERDICTS
from grader.result import Result
from grader.text import one_line

from .console import has_colour, note, show
from .courses import find_full_course

PAGE = Path("mazegrade-replay.html")  # in this folder: some browsers may not read temporary ones


def run(options: Namespace) -> int:
    from grader.classroom.folder import ResultsFolder

    course, results = find_full_course(options), ResultsFolder(options.results)
    record = results.record_of(options.student)
    if record.submission.problem:
        raise InputError(f"{options.student} was not graded: {record.submission.problem}")
    secret = results.secret_for(course)
    if record.grade.basis.course != course.digest:
        note("The course or mazegrade has changed since this grade, so its cases may differ.")
    with open_sandbox(options.sandbox, course, private=[options.results]) as sandbox:
        bank = load_bank(course, sandbox, secret, hints=False).only(options.exercise)
        name = options.case
        if not name:
            exercise, name = _first_failure(results.result_of(record.grade.student), bank)
            bank = bank.only(exercise)
        reruns = rerun(bank, record.submission, sandbox, named_cases(bank, name))
    show_reruns(reruns)
    if options.show:
        Browser().show(bank.title, reruns)
    return 0


def _first_failure(result: Result, bank: Bank) -> tuple[str, str]:
    """Its exercise and case. A hidden one comes first, since the feedback shows the others."""
    failures = [
        (not case.hidden, exercise.name, case.name)
        for exercise in result.exercises
        for group in exercise.groups
        for case in group.cases
        if case.has_failed and any(exercise.name == each.name for each in bank.exercises)
    ]
    if not failures:
        raise InputError(f"{result.student} failed no case. Name one with --case.")
    return min(failures, key=lambda failure: failure[0])[1:]


def show_reruns(reruns: Sequence[Rerun]) -> int:
    """Returns the exit status of a check."""
    sections = [
        heading(f"{_title(each)}. {each.example.message}", has_colour())
        + describe_example(each.example, has_colour(), None)
        for each in reruns
    ]
    show("\n\n".join("\n".join(lines) for lines in sections) + "\n")
    verdicts = {each.example.verdict for each in reruns}
    return 3 if "grader_error" in verdicts else int(verdicts != {"passed"})


def _title(rerun: Rerun) -> str:
    example = rerun.example
    is_unjudged = example.verdict == "passed" and not example.is_expected_known
    verdict = "no fault found" if is_unjudged else VERDICTS[example.verdict]
    return f"{rerun.exercise.name}, {one_line(example.case)}: {verdict}"


class Browser:
    """Opens the page once. Under --watch it is then only rewritten, for the reader to reload."""

    is_open = False

    def show(self, course: str, reruns: Sequence[Rerun], result: Result | None = None) -> None:
        import webbrowser

        from grader.report import html

        cases = [(_title(each), each.example) for each in reruns]
        PAGE.write_bytes(html.replay_page(course, cases, result).encode())
        address = PAGE.resolve().as_uri()
        self.is_open = self.is_open or webbrowser.open(address)
        note(f"{'The replay is at' if self.is_open else 'Open this in a browser:'} {address}")
