"""`mazegrade cases`."""

from argparse import Namespace

import msgspec

from grader.grading.prepare import load_bank, open_sandbox
from grader.report.data import listing, to_json

from .console import show
from .courses import find_course, hidden_secret


def run(options: Namespace) -> int:
    course = find_course(options)
    with open_sandbox(options.sandbox, course) as sandbox:
        bank = load_bank(course, sandbox, hidden_secret(course, options), hints=False)
    cases = list(bank.only(options.exercise).cases())
    if options.format == "json":
        entries = [
            {
                "exercise": exercise.name,
                "group": group.name,
                "name": case.name,
                "hidden": case.hidden,
                "args": case.args,
                "expected": msgspec.Raw(case.answer),
            }
            for exercise, group, case in cases
        ]
        show(to_json(entries), "json")
        return 0
    rows = [
        (
            exercise.name,
            group.name,
            case.name,
            "{}x{}".format(*case.maze.size) if case.maze.rows else "",
            "hidden" if case.hidden else "",
        )
        for exercise, group, case in cases
    ]
    show(
        listing(("exercise", "group", "name", "size", "hidden"), rows, options.format),
        options.format,
    )
    return 0
