"""Things worth telling a student that cost no points."""

from collections import defaultdict
from collections.abc import Iterable

from grader.text import listed

MAX_NOTES = 12
MAX_LINES = 8


def passed_over_notes(passed_over: Iterable[tuple[str, int, str]]) -> list[str]:
    """One note for each file and reason."""
    lines: dict[tuple[str, str], list[int]] = defaultdict(list)
    for path, line, reason in sorted(set(passed_over)):
        lines[path, reason].append(line)
    notes = [
        f"{path} {_list_lines(numbers)} passed over ({reason})."
        for (path, reason), numbers in lines.items()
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
