"""`mazegrade replay`, and the drawing of one case that `check --case` shares."""

from argparse import Namespace

from grader.course.bank import Bank
from grader.engine.grader import Grader
from grader.errors import InputError
from grader.intake.submission import Submission
from grader.report.failure import describe_example, wrap
from grader.report.words import VERDICTS

from .console import has_colour, note, show
from .courses import bank_with_hidden, find_full_course


def run(options: Namespace) -> int:
    from grader.classroom.folder import ResultsFolder

    course, results = find_full_course(options), ResultsFolder(options.results)
    record = results.record_of(options.student)
    if record.submission.problem:
        raise InputError(f"{options.student} was not graded: {record.submission.problem}")
    results.secret_for(course)  # refuses another course
    if record.row.basis.course != course.digest:
        note("The course has changed since this grade, so its cases may differ.")
    with Grader(course, options.sandbox, private=[options.results]) as grader:
        bank = bank_with_hidden(grader, options).only(options.exercise)
        if options.case:
            show_case(grader, bank, record.submission, options.case)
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
        show_case(grader, bank.only(exercise), record.submission, case)
    return 0


def show_case(grader: Grader, bank: Bank, submission: Submission, name: str) -> int:
    """In each exercise that has a case of that name. Returns the exit status of a check."""
    verdicts, sections = set(), []
    for exercise, group, case in bank.find_cases(name):
        example = grader.replay(submission, exercise, group, case)
        verdicts.add(example.verdict)
        title = f"{exercise.name}, {case.name}: {VERDICTS[example.verdict]}. {example.message}"
        sections.append(
            "\n".join([*wrap(title, "", "  "), *describe_example(example, has_colour(), None)])
        )
    show("\n\n".join(sections) + "\n")
    return 3 if "grader_error" in verdicts else int(verdicts != {"passed"})
