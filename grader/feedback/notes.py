"""What there is to tell a student about their file, apart from its answers."""

import re
from collections import defaultdict

from msgspec.structs import replace

from grader.course.bank import Bank
from grader.intake.notebook import cell_of
from grader.intake.source import code_only
from grader.intake.submission import Submission
from grader.result import CodeError, Result
from grader.sandbox.runner import Runner
from grader.text import listed, one_line

MAX_NOTES = 12
MAX_LINES = 8


def code_errors(runner: Runner) -> tuple[CodeError, ...]:
    errors = [CodeError(each.message, each.frames[-1]) for each in runner.broken if each.frames]
    errors.sort(key=lambda error: (error.frame.file, error.frame.cell or 0, error.frame.line))
    return tuple(errors[:MAX_NOTES])


def skipped_notes(runner: Runner) -> list[str]:
    """One note for each file, or cell of a notebook, and each reason."""
    lines: dict[tuple[str, str], list[int]] = defaultdict(list)
    for path, line, reason in sorted(set(runner.skipped)):
        if in_cell := cell_of(runner.source.files[path], line):
            path, line = f"{path} cell {in_cell[0]},", in_cell[1]
        lines[path, reason].append(line)
    notes = [
        f"{place} {_list_lines(numbers)} skipped ({reason})."
        for (place, reason), numbers in lines.items()
    ]
    more = [f"And {len(notes) - MAX_NOTES} more like these."] if len(notes) > MAX_NOTES else []
    return notes[:MAX_NOTES] + more


def second_call_note(functions: list[str]) -> list[str]:
    note = (
        f"A second call of {' or '.join(functions)} would answer differently: a global or a "
        "default argument keeps cells from the first. It costs no points, since each case "
        "loads your file afresh."
    )
    return [note] if functions else []


def _list_lines(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"line {numbers[0]} was"
    return f"lines {listed([*map(str, numbers)], MAX_LINES)} were"


def with_misplaced_code(result: Result, bank: Bank, submission: Submission) -> Result:
    """Says so where the student has written a function, but not where it gets called."""
    exercises, notes = [], []
    for exercise, graded in zip(bank.exercises, result.exercises):
        verdicts = {case.verdict for group in graded.groups for case in group.cases}
        if not graded.is_passed and exercise.function:
            is_absent = verdicts <= {"not_attempted", "skipped"}
            advice = _misplaced(exercise.function, submission, is_absent)
            if advice and is_absent:
                graded = replace(graded, message=f"{graded.message} {advice}")
            elif advice:
                notes.append(advice)
        exercises.append(graded)
    return replace(result, exercises=tuple(exercises), notes=(*result.notes, *notes))


def _misplaced(name: str, submission: Submission, is_absent: bool) -> str:
    text = submission.files[submission.entry]
    code = code_only(text)
    definitions = list(re.finditer(rf"^([ \t]*)(?:def|class) +{re.escape(name)}\b", code, re.M))
    outer = [match for match in definitions if not match[1]]
    inner = [match for match in definitions if match[1]]

    def place(position: int) -> str:
        line = code.count("\n", 0, position) + 1
        in_cell = cell_of(text, line)
        return f"line {in_cell[1]} of cell {in_cell[0]}" if in_cell else f"line {line}"

    # `old = dfs_path` keeps the first one in use, on purpose.
    if len(outer) > 1 and not re.search(rf"= *{re.escape(name)}\b(?!\()", code):
        return (
            f"{name} is defined twice, on {place(outer[-2].start())} and on "
            f"{place(outer[-1].start())}. Python keeps only the last: delete the one that you "
            "do not want."
        )
    if not is_absent:
        return ""
    if name in submission.in_markdown:
        return f"Your {name} is in a Markdown cell, which never runs. Make it a code cell."
    headers = (
        re.findall(r"^(class|def) +(\w+)|^\S", code[: inner[0].start()], re.M) if inner else []
    )
    if not headers or not headers[-1][0]:
        return ""
    kind, owner = headers[-1]
    where = f"a method of class {owner}" if kind == "class" else f"inside the function {owner}"
    fix = "Move it out to the left margin" + (", without `self`." if kind == "class" else ".")
    return f"Your {name} on {place(inner[0].start())} is {one_line(where, 100)}. {fix}"
