"""Names what went wrong on one maze, in terms that do not depend on how the code is written."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any
from zlib import crc32

from grader.course.bank import AnswerKind
from grader.judge.checks import is_cells, is_rows, walk_fault
from grader.judge.verdict import Judgement
from grader.mazes.maze import MOVES, OPEN, Cell, Maze
from grader.sandbox.outcome import Answered, Crashed, answer_of, is_endless

OK = "."
ROUTE = "route-"  # a legal path in another order, followed by a hash of it
_PYTHON_2 = ("Missing parentheses in call to", "'xrange' is not", "'raw_input' is not", "'Queue'")


def symptoms(
    kind: AnswerKind, judgements: Sequence[Judgement], has_return: bool = True
) -> list[str]:
    """`has_return` says whether the function has a `return` with a value anywhere in it."""
    prints_instead = _prints_instead(judgements, has_return)
    return [
        "printed" if prints_instead and each.verdict != "passed" else _symptom(kind, each)
        for each in judgements
    ]


def _prints_instead(judgements: Sequence[Judgement], has_return: bool) -> bool:
    """A solver that never finds a path, and prints as it goes, also returns only None."""
    outputs = {each.outcome.printed for each in judgements}
    if {answer_of(each.outcome) for each in judgements} != {b"null"} or len(outputs) <= 2:
        return False
    digits = [
        (re.sub(r"\D", "", each.case.answer.decode()), re.sub(r"\D", "", each.outcome.printed))
        for each in judgements
        if each.case.cells > 4 and each.case.expected
    ]
    matches = sum(answer in shown and len(shown) < len(answer) + 4 for answer, shown in digits)
    return not has_return or matches > 0.6 * len(digits)


def _symptom(kind: AnswerKind, judgement: Judgement) -> str:
    outcome, case = judgement.outcome, judgement.case
    if judgement.verdict == "passed":
        return OK
    if is_endless(outcome):
        return "endless"
    if not isinstance(outcome, Answered):
        return _crash(outcome.error, outcome.message) if isinstance(outcome, Crashed) else "crash"
    got = judgement.got
    if kind == "path" and got and is_cells(got):
        return _path(case.maze, case.expected, got, judgement)
    if kind == "grid" and is_rows(got) and not _is_pair(got):
        return _grid(case.maze, case.expected, got)
    if kind == "value" and type(got) is int and type(case.expected) is int:
        return f"off-by-{max(-2, min(2, got - case.expected))}"
    return _form(got)


def _crash(error: str, message: str) -> str:
    if any(sign in message for sign in _PYTHON_2):
        return "python-2"
    if error in ("IndentationError", "TabError"):
        return "indentation"
    return error if error in ("IndexError", "SyntaxError") else "crash"


def _form(got: Any) -> str:
    if got is None or got == []:
        return "nothing"
    if type(got) is list:
        if _is_pair(got):
            return "pair"
        kinds = {type(item) for item in got}
        return "text" if kinds == {str} else f"list-of-{min(each.__name__ for each in kinds)}"
    if type(got) in (bool, int):
        return "falsy" if got is False or got == -1 else "true" if got is True else "number"
    return "text" if type(got) is str else "object"


def _is_pair(got: list[Any]) -> bool:
    """Such as (path, count) or (found, path)."""

    def is_answer(item: Any) -> bool:
        return item is None or is_rows(item)

    return len(got) == 2 and any(map(is_answer, got)) and any(type(x) is not list for x in got)


def _path(maze: Maze, expected: Any, got: list[list[int]], judgement: Judgement) -> str:
    path = [(row, col) for row, col in got]
    fault = walk_fault(maze, path)
    if fault is None:
        is_order = judgement.fault and judgement.fault.kind == "other-route"
        return f"{ROUTE}{crc32(repr(path).encode()) % 4096:x}" if is_order else "longer"
    repairs = {
        "reversed": path[::-1],
        "start-missing": [maze.start, *path],
        "end-missing": [*path, maze.end],
        "repeats-an-end": [cell for cell, _ in groupby(path)],
        "swapped": [(col, row) for row, col in path],
    }
    for name, repaired in repairs.items():
        if walk_fault(maze, repaired) is None:
            return name
    if any(min(cell) < 0 for cell in path):
        return "negative"
    if not expected and (path[0], path[-1]) != (maze.start, maze.end):
        return "cells-for-nothing"
    if fault.kind == "jump":
        return _jump(path)
    return fault.kind


def _jump(path: list[Cell]) -> str:
    def touches(cell: Cell, others: list[Cell]) -> bool:
        return any((cell[0] + down, cell[1] + right) in others for down, right in MOVES)

    if all(touches(cell, path[:index]) for index, cell in enumerate(path[:100]) if index):
        return "dead-ends"
    return "gap"


def _grid(maze: Maze, expected: Any, got: list[list[Any]]) -> str:
    if list(map(len, got)) != list(map(len, expected)):
        is_turned = len(got) == len(expected[0]) and {*map(len, got)} == {len(expected)}
        return "turned" if is_turned else "shape"
    signs = {
        _cell(maze, (row, col), wanted, got[row][col])
        for row, line in enumerate(expected)
        for col, wanted in enumerate(line)
        if got[row][col] != wanted or type(got[row][col]) is not type(wanted)
    }
    return "+".join(sorted(signs))


def _cell(maze: Maze, cell: Cell, wanted: Any, given: Any) -> str:
    if type(given) is not int or type(wanted) is not int or not 0 <= given < 99:
        return "filler" if not wanted and cell != maze.start else "junk"
    if cell == maze.start:
        return f"start-{min(given, 3)}"
    if maze.rows[cell[0]][cell[1]] != OPEN:
        return "wall-1" if given == 1 else "wall"
    if not wanted or not given:
        return "unreachable" if given else "unreached"
    return "low" if given < wanted else "one-more" if given == wanted + 1 else "high"
