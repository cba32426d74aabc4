"""`mazegrade cases`."""

from argparse import Namespace

import msgspec

from grader.engine.grader import Grader
from grader.report import json
from grader.report.listing import listing

from .console import show
from .courses import bank_with_hidden, find_course


def run(options: Namespace) -> int:
    with Grader(find_course(options), options.sandbox) as grader:
        bank = bank_with_hidden(grader, options) if options.hidden else grader.bank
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
        show(json.render(entries), "json")
        return 0
    rows = [
        (
            exercise.name,
            group.name,
            case.name,
            f"{len(case.maze.rows)}x{len(case.maze.rows[0])}",
            "hidden" if case.hidden else "",
        )
        for exercise, group, case in cases
    ]
    show(
        listing(("exercise", "group", "name", "size", "hidden"), rows, options.format),
        options.format,
    )
    return 0
