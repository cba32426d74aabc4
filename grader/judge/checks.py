"""The built-in checks. Each takes the maze, the expected answer and the student's, and needs no
solver. Each returns the first fault, or None."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.mazes.maze import MOVES, OPEN, Cell, Maze, is_inside
from grader.text import count

from .answer import show


class Fault(NamedTuple):
    kind: str
    message: str
    cell: Cell | None = None


Check = Callable[[Maze, Any, Any], Fault | None]


def exact_path(maze: Maze, expected: Any, got: Any) -> Fault | None:
    if fault := _route_fault(maze, expected, got):
        return fault
    for step, (wanted, taken) in enumerate(zip(expected or (), got or ())):
        if wanted != taken:
            message = (
                f"Your path is legal, but from {_cell(got[step - 1])} it goes to {_cell(taken)}, "
                f"where the task's order goes to {_cell(wanted)}."
            )
            return Fault("other-route", message, _cell(taken))
    return None


def fewest_moves(maze: Maze, expected: Any, got: Any) -> Fault | None:
    if fault := _route_fault(maze, expected, got):
        return fault
    if got and len(got) > len(expected):
        message = (
            f"Your path has {count(len(got) - 1, 'move')}, the shortest has {len(expected) - 1}."
        )
        return Fault("longer", message)
    return None


def exact_grid(maze: Maze, expected: Any, got: Any) -> Fault | None:
    if not is_rows(got):
        return Fault("shape", f"You returned {show(got, 40)}, not a list of rows.")
    if len(got) != len(expected):
        return Fault("shape", f"Your matrix has {count(len(got), 'row')}, not {len(expected)}.")
    for row, (wanted, given) in enumerate(zip(expected, got)):
        if len(wanted) != len(given):
            message = (
                f"Row {row} of your matrix has {count(len(given), 'cell')}, not {len(wanted)}."
            )
            return Fault("shape", message)
        if not _same(wanted, given):
            col = next(c for c in range(len(wanted)) if not _same(wanted[c], given[c]))
            what = "The start" if (row, col) == maze.start else "Cell"
            what = what if maze.rows[row][col] == OPEN else "The wall"
            message = (
                f"{what} {(row, col)} should hold {show(wanted[col])}, not {show(given[col])}."
            )
            return Fault("cell", message, (row, col))
    return None


def exact_value(maze: Maze, expected: Any, got: Any) -> Fault | None:
    if _same(expected, got):
        return None
    return Fault("value", f"You returned {show(got, 40)}, but the answer is {show(expected, 40)}.")


CHECKS: dict[tuple[str, str], Check] = {
    ("path", "exact"): exact_path,
    ("path", "shortest"): fewest_moves,
    ("grid", "exact"): exact_grid,
    ("value", "exact"): exact_value,
}


def is_rows(value: Any) -> bool:
    return type(value) is list and all(type(row) is list for row in value)


def is_cells(value: Any) -> bool:
    return is_rows(value) and all(
        len(cell) == 2 and type(cell[0]) is int and type(cell[1]) is int for cell in value
    )


def walk_fault(maze: Maze, path: list[Cell]) -> Fault | None:
    """The first thing that makes a path illegal."""
    if path[0] != maze.start:
        message = f"Your path begins at {_named(path[0])}, not at the start {maze.start}."
        return Fault("wrong-start", message, path[0])
    seen = {path[0]}
    for step, (before, cell) in enumerate(zip(path, path[1:]), 1):
        if not is_inside(maze.rows, cell):
            kind, what = "outside", "leaves the maze"
        elif maze.rows[cell[0]][cell[1]] != OPEN:
            kind, what = "wall", "enters a wall"
        elif cell in seen:
            kind, what = "revisit", "visits that cell a second time"
        elif (cell[0] - before[0], cell[1] - before[1]) not in MOVES:
            kind, what = "jump", "is not one move up, right, down or left"
        else:
            seen.add(cell)
            continue
        return Fault(kind, f"Step {step}, from {before} to {_named(cell)}, {what}.", cell)
    if path[-1] != maze.end:
        message = f"Your path stops at {path[-1]}, not at the end {maze.end}."
        return Fault("wrong-end", message, path[-1])
    return None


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
    return Fault(fault.kind if fault else "path", message, fault.cell if fault else None)


def _same(expected: Any, got: Any) -> bool:
    """Equal, where True is not 1."""
    if type(expected) is list and type(got) is list:
        if expected != got:
            return False
        is_flat = not {list, dict, bool} & {*map(type, expected), *map(type, got)}
        return is_flat or all(map(_same, expected, got))
    if type(expected) is dict and type(got) is dict:
        return expected.keys() == got.keys() and all(_same(expected[k], got[k]) for k in got)
    return bool(expected == got) and (type(expected) is bool) == (type(got) is bool)


def _cell(pair: list[int]) -> Cell:
    return pair[0], pair[1]


def _named(cell: Cell) -> str:
    """A cell that may hold any number at all."""
    return f"({show(cell[0], 12)}, {show(cell[1], 12)})"
