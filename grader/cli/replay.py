"""`mazegrade replay`, and the drawing of one case that `check --case` shares."""

from argparse import Namespace

from grader.course.bank import Bank
from grader.errors import InputError
from grader.grading.grade import replay
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.submission import Submission
from grader.report.failure import describe_example, wrap
from grader.report.words import VERDICTS
from grader.sandbox.backend import Sandbox

from .console import has_colour, note, show
from .courses import find_full_course


def run(options: Namespace) -> int:
    from grader.classroom.folder import ResultsFolder

    course, results = find_full_course(options), ResultsFolder(options.results)
    record = results.record_of(options.student)
    if record.submission.problem:
        raise InputError(f"{options.student} was not graded: {record.submission.problem}")
    secret = results.secret_for(course)
    if record.row.basis.course != course.digest:
        note("The course has changed since this grade, so its cases may differ.")
    with open_sandbox(options.sandbox, course, private=[options.results]) as sandbox:
        bank = load_bank(course, sandbox, secret, hints=False).only(options.exercise)
        if options.case:
            show_case(bank, record.submission, sandbox, options.case)
            return 0
        failures = [
            (not case.hidden, exercise.name, case.name)
            for exercise in results.result_of(record.row.student).exercises
            for group in exercise.groups
            for case in group.cases
            if case.verdict not in ("passed", "skipped")
            and any(exercise.name == each.name for each in bank.exercises)
        ]
        if not failures:
            raise InputError(f"{options.student} failed no case. Name one with --case.")
        _, exercise, case = min(failures, key=lambda failure: failure[0])
        show_case(bank.only(exercise), record.submission, sandbox, case)
    return 0


def show_case(bank: Bank, submission: Submission, sandbox: Sandbox, name: str) -> int:
    """In each exercise that has a case of that name. Returns the exit status of a check."""
    verdicts, sections = set(), []
    for exercise, group, case in bank.find_cases(name):
        example = replay(bank, submission, sandbox, (exercise, group, case))
        verdicts.add(example.verdict)
        title = f"{exercise.name}, {case.name}: {VERDICTS[example.verdict]}. {example.message}"
        sections.append(
            "\n".join([*wrap(title, "", "  "), *describe_example(example, has_colour(), None)])
        )
    show("\n\n".join(sections) + "\n")
    return 3 if "grader_error" in verdicts else int(verdicts != {"passed"})
