"""Finds what a tutor would point at: the values on a line that crashed, or the loop or recursion
that does not end. Like values.py, it runs none of the student's code."""

import ast
import reprlib
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

from .values import LARGEST_INT, SCALARS, attributes, container_base, scalar_text

MOST_VALUES = 8
MOST_TEXT = 70

Files = Mapping[str, str]
Stack = list[tuple[FrameType, int]]  # frames and their lines, outermost first
Culprit = tuple[str, str, int, str]  # "loop", "recursion" or "wait"; the file, line and function


def frames_of(error: BaseException, files: Files) -> Stack:
    return [each for each in walk_tb(error.__traceback__) if each[0].f_code.co_filename in files]


class LoopFinder:
    """The line at which endless code is stopped is chance. So this watches the second half of
    its budget, and blames the innermost loop that the code never left in that time."""

    def __init__(self, files: Files, budget: int) -> None:
        self.files, self.lines_left, self.half = files, budget, budget // 2
        self.lines_run: dict[FrameType, set[int]] = {}  # by the calls that were open at half time
        self.culprit: Culprit | None = None

    def is_out_of_lines(self, frame: FrameType) -> bool:
        self.lines_left -= 1
        if self.lines_left == self.half:
            self.lines_run = {each: {line} for each, line in self._stack(frame)}
        if frame in self.lines_run:
            self.lines_run[frame].add(frame.f_lineno)
        if self.lines_left == 0:
            self.culprit = self._blame(self._stack(frame))
        return self.lines_left <= 0

    def blame_waiting(self, frame: FrameType) -> None:
        for waiter, line in self._stack(frame)[-1:]:
            self.culprit = "wait", waiter.f_code.co_filename, line, waiter.f_code.co_name

    def _stack(self, frame: FrameType) -> Stack:
        stack = [each for each in walk_stack(frame) if each[0].f_code.co_filename in self.files]
        return stack[::-1]

    def _blame(self, stack: Stack) -> Culprit | None:
        lasting = [frame for frame, _ in stack if frame in self.lines_run]
        if recursion := endless_recursion(stack[max(0, len(lasting) - 1) :]):
            return recursion
        # A `for` is seldom endless itself: it may only be the latest, long turn of a `while`.
        for kind in (ast.While, ast.For):
            for frame in reversed(lasting):
                code, lines = frame.f_code, self.lines_run[frame]
                loops = [
                    node.lineno
                    for node in _nodes_around(self.files[code.co_filename], min(lines), max(lines))
                    if isinstance(node, kind) and node.lineno >= code.co_firstlineno
                ]
                if loops:
                    return "loop", code.co_filename, max(loops), code.co_name
        return endless_recursion(stack)


def endless_recursion(stack: Stack) -> Culprit | None:
    """The line that makes most of the calls, if a function is on the stack more than once."""
    depths = Counter(frame.f_code for frame, _ in stack)
    calls = Counter((frame.f_code, line) for frame, line in stack[:-1] if depths[frame.f_code] > 1)
    if not calls:
        return None
    code, line = max(calls, key=calls.__getitem__)
    return "recursion", code.co_filename, line, code.co_name


def crash_facts(error: BaseException, files: Files) -> dict[str, object]:
    """The values on the line that crashed, and the cell that it could not look up, if any."""
    stack = frames_of(error, files)
    if not stack:
        return {}
    frame, line = stack[-1]
    scope = frame.f_globals | dict(frame.f_locals)
    around = _nodes_around(files[frame.f_code.co_filename], line, line)
    nodes = [node for node in around if isinstance(node, ast.expr) and node.lineno == line]
    failed = _failed_subscript(error, frame, nodes) if isinstance(error, IndexError) else None
    if failed is None:
        # What `maze[r][c]` holds says more than the whole of `maze`.
        lookups = [node for node in nodes if isinstance(node, ast.Subscript)]
        known = [node for node in lookups if _values([node], scope)]
        rows = [node.value for node in known]
        parts = [node for node in [*known, *_variables(nodes)] if node not in rows]
        return {"values": _values(parts, scope)}
    # For `maze[r + 1][c]`: r + 1 and len(maze), which tell the story, and then r and c.
    lookup = next((n for n in nodes if isinstance(n, ast.Subscript) and n.value is failed), failed)
    length = ast.Call(ast.Name("len"), [failed.value], [])
    indices = [node.slice for node in (lookup.value, lookup) if isinstance(node, ast.Subscript)]
    others = _variables([node for index in indices for node in ast.walk(index)])
    values = _values([failed.slice, length, *others], scope)
    return {"values": values or _values(_variables(nodes), scope), "cell": _cell(lookup, scope)}


def _variables(nodes: Sequence[ast.AST]) -> list[ast.expr]:
    named = (node for node in nodes if isinstance(node, ast.Name | ast.Attribute))
    return sorted((n for n in named if isinstance(n.ctx, ast.Load)), key=lambda n: n.col_offset)


def _values(nodes: list[ast.expr], scope: dict[str, Any]) -> list[tuple[str, str]]:
    found = {}
    for node in nodes:
        with suppress(LookupError):
            value = _evaluate(node, scope)
            if type(value) in SCALARS or container_base(value):
                found[_shorten(ast.unparse(node))] = _shorten(_Text().repr(value))
    return [(name, text) for name, text in found.items() if name != text][:MOST_VALUES]


def _cell(lookup: ast.Subscript, scope: dict[str, Any]) -> tuple[int, int] | None:
    """Of `grid[row][col]`, but not of `path[index][0]`."""
    row, col = lookup.value, lookup.slice
    with suppress(LookupError):
        if isinstance(row, ast.Subscript) and not isinstance(col, ast.Constant):
            return _number(row.slice, scope), _number(col, scope)
    return None


def _failed_subscript(
    error: BaseException, frame: FrameType, nodes: list[ast.expr]
) -> ast.Subscript | None:
    trace = error.__traceback__
    while trace and trace.tb_frame is not frame:
        trace = trace.tb_next
    instruction = trace.tb_lasti // 2 if trace else 0
    _, _, *columns = next(islice(frame.f_code.co_positions(), instruction, None))
    subscripts = (node for node in nodes if isinstance(node, ast.Subscript))
    return next((n for n in subscripts if [n.col_offset, n.end_col_offset] == columns), None)


def _evaluate(node: ast.expr, scope: dict[str, Any]) -> Any:
    """Raises LookupError for any expression whose value could take student code to find."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return scope[name]
        case ast.Attribute(owner, name):
            value = _evaluate(owner, scope)
            if container_base(value) is tuple:  # a named tuple
                fields = vars(type(value)).get("_fields", ())
                return dict(zip(fields, tuple.__iter__(value)))[name]
            return attributes(value)[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_number(operand, scope)
        case ast.BinOp(left, ast.Add(), right):
            return _number(left, scope) + _number(right, scope)
        case ast.BinOp(left, ast.Sub(), right):
            return _number(left, scope) - _number(right, scope)
        case ast.Subscript(owner, index):
            value = _evaluate(owner, scope)
            if (base := container_base(value)) in (list, tuple, deque):
                return base.__getitem__(value, _number(index, scope))
        case ast.Call(ast.Name("len"), [argument]):
            value = _evaluate(argument, scope)
            if base := str if type(value) is str else container_base(value):
                return base.__len__(value)
    raise LookupError


def _number(node: ast.expr, scope: dict[str, Any]) -> int:
    value = _evaluate(node, scope)
    if type(value) is not int or abs(value) > LARGEST_INT:
        raise LookupError
    return value


class _Text(reprlib.Repr):
    def repr1(self, value: Any, level: int) -> str:
        if type(value) in SCALARS:
            return scalar_text(value)
        base = container_base(value)
        if base is None:
            return f"<{type(value).__name__}>"
        items = dict.items(value) if base is dict else base.__iter__(value)
        if base in (set, frozenset, dict):  # reprlib would sort these, with the student's `__lt__`
            parts = [self._item(each, base, level - 1) for each in islice(items, 7 * (level > 0))]
            return "{" + ", ".join(parts) + "}" if parts or base is dict else "set()"
        return super().repr1(base(islice(items, 7)), min(level, 3))

    def _item(self, item: Any, base: type, level: int) -> str:
        return ": ".join(self.repr1(part, level) for part in (item if base is dict else [item]))


def _shorten(text: str) -> str:
    return text if len(text) <= MOST_TEXT else text[: MOST_TEXT - 3] + "..."


def _nodes_around(text: str, first: int, last: int) -> Iterator[ast.AST]:
    """The syntax that spans these lines. Only their own top-level block is parsed, since that
    is quicker, and another block may not parse."""
    lines = text.split("\n")
    starts = [n for n in range(first, 0, -1) if lines[n - 1 : n] and lines[n - 1][:1].strip()]
    ends = [n for n in range(last, len(lines)) if lines[n][:1].strip()] + [len(lines)]
    for start in starts[:6]:
        for end in ends[:5] + ends[-1:]:
            try:
                block = ast.parse("\n" * (start - 1) + "\n".join(lines[start - 1 : end]))
            except (SyntaxError, ValueError, RecursionError):
                continue
            nodes = (node for node in ast.walk(block) if isinstance(node, ast.stmt | ast.expr))
            yield from (n for n in nodes if n.lineno <= first <= last <= (n.end_lineno or 0))
            return
