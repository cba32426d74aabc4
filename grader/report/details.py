"""The text beside a picture, for the terminal and the page: the call, the answers, the code."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.frame import Frame
from grader.judge.answer import show
from grader.result import Example
from grader.text import count, one_line, printable
from grader.worker.answers import FOREIGN

from .picture import first_difference, grid_in, path_in, wrong_step


class Room(NamedTuple):
    width: int  # of an answer, in characters
    lines: int  # of a program's input or output, or a sequence of calls
    printed_lines: int | None  # None for all of them, uncut
    call_cells: int  # of a maze that is written out in the call
    rows: int  # of a maze that is drawn whole
    frames: int = 4  # of a crash, innermost last


class Detail(NamedTuple):
    label: str
    text: str
    kind: str = "value"  # or "call", "words" or "block", whose lines are kept as they are


def details(example: Example, room: Room) -> list[Detail]:
    if example.calls:
        found = [Detail("Calls", _calls(example, room), "block")]
    else:
        found = [*_question(example, room), *_answers(example, room)]
    if example.printed and example.printed != example.got:
        found.append(Detail("Printed", _printed(example, room), "block"))
    return found


def is_written_out(example: Example, room: Room) -> bool:
    return sum(map(len, example.maze)) <= room.call_cells


def _question(example: Example, room: Room) -> list[Detail]:
    if example.stdin:
        return [Detail("Input", _lines_round(example.stdin.splitlines(), 0, room), "block")]
    if is_written_out(example, room):
        call = Detail("Call", f"print({one_line(example.call, 5000)})", "call")
        return [call] if example.call else []
    return [Detail("Case", example.case)] if example.case else []


def _answers(example: Example, room: Room) -> list[Detail]:
    """Whole if they fit, or else the stretch round the first mistake."""
    answers = {"Expected": example.expected} if example.is_expected_known else {}
    if example.got is not None or example.verdict in ("passed", "wrong_answer"):
        answers["Returned"] = example.got
    if example.stdin and all(isinstance(each, str) for each in answers.values()):
        return _outputs(answers, room)
    answers = {label: _without_grid(example, answer) for label, answer in answers.items()}
    is_path = example.answer_kind == "path"
    texts = {label: show(answer, room.width + 1, is_path) for label, answer in answers.items()}
    if all(len(text) <= room.width for text in texts.values()):
        return [Detail(*each) for each in texts.items()]

    grids = {k: grid_in(example.answer_kind, v, example.maze) for k, v in answers.items()}
    if (
        example.wrong_cell
        and all(grids.values())
        and 0 <= example.wrong_cell[0] < len(example.maze)
    ):
        row, index = example.wrong_cell
        lists = {label: list(grid[row]) for label, grid in grids.items()}
        unit = f"row {row}, columns"
    else:
        lists = {label: each for label, each in answers.items() if isinstance(each, list) and each}
        index, unit = wrong_step(example), "steps" if is_path else "items"
    part = _widest_stretch(list(lists.values()), index, room.width, is_path)
    found = [
        Detail(label, one_line(text, room.width))
        if label not in lists
        else Detail(label, one_line(_stretch(lists[label], part, is_path), room.width))
        for label, text in texts.items()
    ]
    if part.start or (len(lists) == 2 and unit != "items"):
        sizes = [f"{len(path_in('path', each)):,} {k.lower()}" for k, each in lists.items()]
        cells = f" (cells: {', '.join(sizes)})" if is_path else ""
        found.append(Detail("Showing", f"{unit} {part.start} to {part.stop - 1}{cells}", "words"))
    return found


def _without_grid(example: Example, answer: Any) -> Any:
    """Where a grid comes with other values, the picture shows it and the text shows those."""
    grid = grid_in(example.answer_kind, answer, example.maze)
    if not grid or not isinstance(answer, dict):
        return answer
    rest = [f"{name} {show(part)}" for name, part in answer.items() if part != grid]
    return {FOREIGN: ", ".join(["the grid above", *rest])}


def _widest_stretch(lists: Sequence[list[Any]], index: int, width: int, is_path: bool) -> range:
    length = max(map(len, lists), default=0)
    for size in range(min(length, 12), 1, -1):
        part = _round(index, length, size)
        if all(len(_stretch(each, part, is_path)) <= width for each in lists):
            return part
    return _round(index, length, 1)


def _round(index: int, length: int, size: int) -> range:
    first = max(0, min(index - size // 2, length - size))
    return range(first, min(length, first + size))


def _stretch(items: list[Any], part: range, is_path: bool) -> str:
    shown = [show([each], 400, is_path)[1:-1] for each in items[part.start : part.stop]]
    return f"[{', '.join(['...'] * (part.start > 0) + shown + ['...'] * (part.stop < len(items)))}]"


def _outputs(answers: dict[str, str], room: Room) -> list[Detail]:
    words = [[line.split() for line in text.splitlines()] for text in answers.values()]
    index = first_difference(*words) if len(words) == 2 else 0
    labels = {"Expected": "Expected", "Returned": "Output"}
    return [
        Detail(
            labels[label], _lines_round(text.splitlines() or ["(nothing)"], index, room), "block"
        )
        for label, text in answers.items()
    ]


def _calls(example: Example, room: Room) -> str:
    """Up to the first that went wrong, each with what it gave."""
    expected, got = (
        each if isinstance(each, list) else [] for each in (example.expected, example.got)
    )
    has_mistake = example.verdict != "passed" and (got or example.wrong_step is not None)
    last = wrong_step(example) if has_mistake else len(example.calls)
    calls = example.calls[: last + 1]
    width = min(30, max(map(len, calls)))
    lines = []
    for index, call in enumerate(calls):
        notes = []
        if index < len(expected) and (index == last or expected[index] is not None):
            verb = "gives" if index < min(last, len(got)) else "should give"
            notes.append(f"{verb} {show(expected[index], 20)}")
        if index == last < len(got):
            notes.append(f"but gave {show(got[index], 20)}")
        lines.append(f"{call:{width}}  # {', '.join(notes)}" if notes else call)
    return _lines_round(lines, last if has_mistake else 0, room._replace(lines=2 * room.lines))


def _printed(example: Example, room: Room) -> str:
    lines = example.printed.splitlines()
    if room.printed_lines is None:
        kept = [*map(printable, lines)]
    else:
        kept = [one_line(line, room.width) for line in lines[: room.printed_lines]]
    if example.is_printed_cut:
        kept.append("... (cut: it printed more)")
    elif len(kept) < len(lines):
        kept.append(f"... (cut: {count(len(lines) - len(kept), 'more line')})")
    return "\n".join(kept)


def _lines_round(lines: list[str], index: int, room: Room) -> str:
    part = _round(index, len(lines), room.lines)
    before = [f"... ({count(part.start, 'line')} before)"] if part.start else []
    after = (
        [f"... ({count(len(lines) - part.stop, 'more line')})"] if part.stop < len(lines) else []
    )
    return "\n".join([*before, *(one_line(lines[n], room.width + 8) for n in part), *after])


def place(frame: Frame) -> str:
    file = f"Notebook cell {frame.cell}," if frame.cell else frame.file
    inside = f", in {frame.function}" if frame.function.isidentifier() else ""
    return one_line(f"{file} line {frame.line}{inside}")


def listing(frame: Frame, width: int) -> list[tuple[str, str]]:
    """The frame's line among its neighbours, as (margin, code), with a caret under the column."""
    lines = dict(frame.context) or {frame.line: frame.source}
    code = {number: printable(text).expandtabs(4).rstrip() for number, text in lines.items()}
    caret = None
    if frame.column and frame.context and frame.line in lines:
        before = printable(lines[frame.line][: frame.column - 1]).expandtabs(4)
        caret = len(before)
    # A long line is moved left, with its neighbours, until the caret is in sight.
    shift = max(0, (caret or 0) - width + 12)
    digits = len(str(max(lines)))
    rows = []
    for number, text in code.items():
        text = f"...{text[shift + 3 :]}" if shift and text[: shift + 3].strip() else text[shift:]
        margin = f"{'>' if number == frame.line else ' '} {number:>{digits}}"
        rows.append((margin, one_line(text, width)))
        if number == frame.line and caret is not None:
            wide = sum(unicodedata.east_asian_width(each) in "WF" for each in before[shift:])
            rows.append((" " * len(margin), " " * (caret - shift + wide) + "^"))
    return rows
