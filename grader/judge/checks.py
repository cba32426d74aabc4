"""The built-in checks. Each takes the maze, the expected answer and the student's, and needs no
solver. Each returns the first fault, or None."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, compress, zip_longest
from math import inf, isclose
from operator import ne
from types import NoneType
from typing import Any, NamedTuple

from grader.mazes.maze import Cell, Maze, is_inside
from grader.text import count

from .answer import show


class Fault(NamedTuple):
    kind: str
    message: str
    cell: Cell | None = None
    step: int | None = None  # the cell's place in a path, or in a matrix its distance
    keeps: float = 0  # the share of the case's points that a course's own check gives


Check = Callable[[Maze, Any, Any], Fault | None]


def exact_path(maze: Maze, expected: Any, got: Any) -> Fault | None:
    if fault := _route_fault(maze, expected, got):
        return fault
    for step, (wanted, taken) in enumerate(zip_longest(expected or (), got or ())):
        if wanted != taken:
            yours = f"goes to {_cell(taken)}" if taken else "stops"
            tasks = f"goes to {_cell(wanted)}" if wanted else "stops"
            message = (
                f"Your path is legal, but from {_cell(got[step - 1])} it {yours}, "
                f"where the task's order {tasks}."
            )
            return Fault("other-route", message, _cell(taken or got[-1]), min(step, len(got) - 1))
    return None


def cheapest_path(maze: Maze, expected: Any, got: Any) -> Fault | None:
    """Without costs, that is the one with the fewest moves."""
    if (fault := _route_fault(maze, expected, got)) or not got:
        return fault
    cost, least = maze.path_cost(got), maze.path_cost(expected)
    if cost == least:
        return None
    if cost < least:  # then this check does not know the course's rules
        message = (
            "A legal path is shorter than the reference's. Correct the reference, or give the "
            "exercise a check.py."
        )
        return Fault("broken-check", message)
    if maze.costs:
        return Fault("dearer", f"Your path costs {cost}, the cheapest costs {least}.")
    return Fault("longer", f"Your path has {count(cost, 'move')}, the shortest has {least}.")


def exact_grid(maze: Maze, expected: Any, got: Any) -> Fault | None:
    """Of the wrong cells it names the one nearest the start, where a search first goes wrong."""
    if not is_rows(expected):  # such as None, for a blocked start
        return exact_value(maze, expected, got)
    if not is_rows(got):
        return Fault("shape", f"You returned {show(got, 40)}, not a list of rows.")
    if len(got) != len(expected):
        return Fault("shape", f"Your matrix has {count(len(got), 'row')}, not {len(expected)}.")
    nearest: tuple[float, int, int] | None = None
    for row, (wanted, given) in enumerate(zip(expected, got)):
        if len(wanted) != len(given):
            message = (
                f"Row {row} of your matrix has {count(len(given), 'cell')}, not {len(wanted)}."
            )
            return Fault("shape", message)
        for col in _differences(wanted, given):
            value = wanted[col]
            step = value if type(value) is int and value > 0 else inf
            if step == inf and (row, col) == maze.start:
                step = 0
            if nearest is None or step < nearest[0]:
                nearest = step, row, col
    if nearest is None:
        return None
    step, row, col = nearest
    is_wall = is_inside(maze.rows, (row, col)) and not maze.is_open((row, col))
    what = "The wall" if is_wall else "The start" if (row, col) == maze.start else "Cell"
    message = (
        f"{what} {(row, col)} should hold {show(expected[row][col])}, not {show(got[row][col])}."
    )
    return Fault("cell", message, (row, col), None if step == inf else int(step))


def exact_value(maze: Maze, expected: Any, got: Any) -> Fault | None:
    if _same(expected, got):
        return None
    return Fault("value", f"You returned {show(got, 40)}, but the answer is {show(expected, 40)}.")


CHECKS: dict[tuple[str, str], Check] = {
    ("path", "exact"): exact_path,
    ("path", "shortest"): cheapest_path,
    ("grid", "exact"): exact_grid,
    ("value", "exact"): exact_value,
}


def is_rows(value: Any) -> bool:
    return type(value) is list and {*map(type, value)} <= {list}


def is_cells(value: Any) -> bool:
    return is_rows(value) and {*map(len, value)} <= {2} and {*map(type, chain(*value))} <= {int}


def walk_fault(maze: Maze, path: list[Cell]) -> Fault | None:
    """The first thing that makes a path illegal."""
    if path[0] != maze.start:
        message = f"Your path begins at {_named(path[0])}, not at the start {maze.start}."
        return Fault("wrong-start", message, path[0], 0)
    if not maze.is_open(maze.start):
        return Fault("wall", f"The start {maze.start} is a wall.", maze.start, 0)
    seen, may_revisit = {path[0]}, maze.rules.may_revisit
    for step, (before, cell) in enumerate(zip(path, path[1:]), 1):
        if not maze.is_open(cell):
            is_wall = is_inside(maze.rows, cell)
            kind, what = ("wall", "enters a wall") if is_wall else ("outside", "leaves the maze")
        elif cell in seen and not may_revisit:
            kind, what = "revisit", "visits that cell a second time"
        elif not maze.is_move(before, cell):
            moves = "up, right, down or left" if maze.rules.moves == 4 else "that the task allows"
            kind, what = "jump", f"is not one move {moves}"
        else:
            seen.add(cell)
            continue
        return Fault(kind, f"Step {step}, from {before} to {_named(cell)}, {what}.", cell, step)
    goal = maze.missed_goal(path)
    if goal is None:
        return None
    if not maze.goals:
        message = f"Your path stops at {path[-1]}, not at the end {goal}."
    elif maze.rules.visit == "all":
        message = f"Your path never reaches the goal {goal}."
    else:
        message = f"Your path stops at {path[-1]}, which is not a goal."
    return Fault("wrong-end", message, path[-1], len(path) - 1)


def _route_fault(maze: Maze, expected: Any, got: Any) -> Fault | None:
    if got is not None and not is_cells(got):  # a course's schema may be looser than ours
        return Fault("shape", f"You returned {show(got, 40)}, not a list of cells.")
    if not got:
        message = f"You returned {got}, but there is a path."
        return Fault("no-path", message) if expected else None
    fault = walk_fault(maze, list(map(tuple, got)))
    if expected:
        return fault
    reason = f" {fault.message}" if fault and fault.kind != "wrong-end" else ""
    message = f"There is no path, so the answer is None.{reason}"
    return fault._replace(message=message) if fault else Fault("path", message)


def _same(expected: Any, got: Any) -> bool:
    """Equal, where True is not 1, and where floats may be rounded differently."""
    kinds = {type(expected), type(got)}
    if kinds == {list}:
        return len(expected) == len(got) and not _differences(expected, got)
    if kinds == {dict}:
        return expected.keys() == got.keys() and all(_same(expected[k], got[k]) for k in got)
    if kinds in ({float}, {float, int}):
        with suppress(OverflowError):  # an int that is too large for a float
            return isclose(expected, got, rel_tol=1e-9, abs_tol=1e-12)
    return bool(expected == got) and (type(expected) is bool) == (type(got) is bool)


def _differences(expected: list[Any], got: list[Any]) -> list[int]:
    """The indexes at which two lists of one length differ."""
    is_plain = {*map(type, expected)} <= {int, str, NoneType}
    if is_plain and {bool, float}.isdisjoint(map(type, got)):  # many times quicker
        return list(compress(range(len(got)), map(ne, expected, got)))
    return [index for index, pair in enumerate(zip(expected, got)) if not _same(*pair)]


def _cell(pair: list[int]) -> Cell:
    return pair[0], pair[1]


def _named(cell: Cell) -> str:
    """A cell that may hold any number at all."""
    return f"({show(cell[0], 12)}, {show(cell[1], 12)})"
