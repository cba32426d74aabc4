"""Things worth telling a student that cost no points."""

from collections import defaultdict

from grader.intake.notebook import cell_of
from grader.result import CodeError
from grader.sandbox.runner import Runner
from grader.text import listed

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
