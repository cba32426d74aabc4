"""Makes a worker's recording fit to show: adds the code that ran, and ends it where it repeats."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader.intake.notebook import cell_of
from grader.text import one_line
from grader.trace import Listing, Trace

MOST_LINES = 250
MOST_LINE_LENGTH = 200
NEAR = 3  # lines: functions no further apart are listed together, with what lies between them


def with_listings(trace: Trace, files: Mapping[str, str]) -> Trace:
    listings = []
    for path, first, last in _spans(trace, files):
        lines = files[path].split("\n", last)[first - 1 : last]
        text = "\n".join(one_line(line.expandtabs(4), MOST_LINE_LENGTH) for line in lines)
        cell, line_in_cell = cell_of(files[path], first) or (None, first)
        listings.append(Listing(path, first, text, cell, first - line_in_cell))
    return replace(trace, listings=tuple(listings))


def _spans(trace: Trace, files: Mapping[str, str]) -> Iterator[tuple[str, int, int]]:
    """Whole functions where there is room for them, and otherwise only the lines that ran."""
    functions = [each for each in trace.functions if each.file in files]
    spans = {(each.file, each.first_line, each.last_line) for each in functions}
    if sum(abs(last - first) + NEAR for _, first, last in spans) > MOST_LINES:
        spans = {
            (trace.functions[step.function].file, step.line, step.line) for step in trace.steps
        }
    merged: list[tuple[str, int, int]] = []
    for path, first, last in sorted(spans)[:MOST_LINES]:
        if path not in files or not 0 < first <= last <= files[path].count("\n") + 1:
            continue
        if merged and _continues(merged[-1], path, first, files[path]):
            _, first, end = merged.pop()
            last = max(last, end)
        merged.append((path, first, last))
    yield from merged[:50]


def _continues(span: tuple[str, int, int], path: str, line: int, text: str) -> bool:
    if span[0] != path or line > span[2] + NEAR:
        return False
    cells = [(cell_of(text, each) or (None,))[0] for each in (span[1], line)]
    return cells[0] == cells[1]


def up_to_its_repeat(trace: Trace, file: str, line: int) -> Trace:
    """For code that never ends: its way into the cycle and two turns, up to the line to blame.

    The cycle is of whole states if there is one. If a list or a count keeps growing, it is of
    the lines that run and the cells that they take.
    """
    trace = replace(trace, is_endless=True)
    is_cell = [getattr(value, "kind", "") == "tuple" for value in trace.values] + [False]
    states = [(step.line, *step.changes.items()) for step in trace.steps]
    moves = [
        (step.line, *(value for value in step.changes.values() if is_cell[value]))
        for step in trace.steps
    ]
    visits = [
        index
        for index, step in enumerate(trace.steps)
        if (step.event, trace.functions[step.function].file, step.line) == ("line", file, line)
    ]
    if not visits:
        return trace
    start, length = _cycle(states) or _cycle(moves) or (len(states), 0)
    last = next((index for index in visits if index >= start + 2 * length), visits[-1])
    repeats_from = last - length if last - length >= start else None
    return replace(trace, steps=trace.steps[: last + 1], repeats_from=repeats_from)


def _cycle(keys: Sequence[Hashable]) -> tuple[int, int] | None:
    """Where the shortest cycle that fills the second half starts, and its length."""
    half = len(keys) // 2
    for length in range(1, len(keys) // 4):
        if keys[-1] == keys[-1 - length] and keys[half + length :] == keys[half:-length]:
            start = half
            while start and keys[start - 1] == keys[start - 1 + length]:
                start -= 1
            return start, length
    return None
