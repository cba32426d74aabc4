"""Names what is wrong with one answer, in terms that do not depend on how the code is written.

Slips of form are undone first, so that a path that is backwards and also keeps its dead ends has
both signs.
"""

from itertools import pairwise
from typing import Any
from zlib import crc32

from grader.course.bank import Case, Exercise
from grader.judge.answer import Unreadable, read_answer
from grader.judge.checks import is_cells, is_rows
from grader.judge.slips import SLIPS, Repair, repairs
from grader.mazes.maze import OPEN, WALL, Cell, Maze, is_inside

ROUTE = "route-"  # a legal path in another order, followed by a hash of it
NOTHING, CRASH, ENDLESS = "nothing", "crash", "endless"
ASTRAY = "astray"  # a path that does not lead from the start to the end
STANDS_STILL = "stands-still"
WALLS_KEPT = "walls-kept"
START_AGAIN = "start-again"
# These leave the search itself in plain view.
SLIP_SIGNS = {*SLIPS, WALLS_KEPT, START_AGAIN}
# These leave none of it in view.
NO_ANSWER = {"IndexError", CRASH, ENDLESS, NOTHING}
# Many different bugs give these.
VAGUE = {*NO_ANSWER, "unreached", "low", "high"}


def answer_signs(exercise: Exercise, case: Case, answer: bytes) -> set[str]:
    """Of the first way to read it that leaves the search unspoilt, or else of the likeliest."""
    try:
        got = read_answer(answer)
    except Unreadable:
        return set()
    if exercise.answer == "path" and case.expected and got == []:
        return {NOTHING}
    readings = []
    for repair in repairs(exercise.answer, case.maze, case.expected, got):
        readings.append(_signs(exercise, case, got, repair))
        if not any(map(spoils_search, readings[-1])):
            return readings[-1]
    return readings[0]


def is_route(sign: str) -> bool:
    return sign.startswith(ROUTE)


def is_slip(sign: str) -> bool:
    return sign in SLIP_SIGNS


def spoils_search(sign: str) -> bool:
    return not is_slip(sign) and not is_route(sign)


def _signs(exercise: Exercise, case: Case, got: Any, repair: Repair) -> set[str]:
    maze, expected, answer, slips = case.maze, case.expected, repair.answer, set(repair.slips)
    if exercise.answer == "path":
        faults = _path_signs(exercise.check == "exact", maze, expected, answer)
        if "start-left-out" in slips and answer[1:] and not maze.is_move(*answer[:2]):
            faults = {ASTRAY}
    elif exercise.answer == "grid" and is_rows(expected) and is_rows(answer):
        faults = _grid_signs(maze, expected, answer)
    else:
        faults = _value_signs(exercise.answer, expected, answer)
    if ASTRAY in faults:  # then it is chance that undoing a slip brought it any nearer
        return faults
    if faults - {"unreached"}:  # wrong distances can look shifted by chance
        slips.discard("counts-from-one")
    if faults and "start-value" in slips:  # then it may be one wrong distance among others
        faults, slips = faults | {"start"}, slips - {"start-value"}
    return faults | {_exact_slip(slip, maze, got) for slip in slips}


def _exact_slip(slip: str, maze: Maze, got: Any) -> str:
    """To the judge it is enough that the start or a wall is wrong. What it holds tells us why."""
    if slip not in ("start-value", "wall-value"):
        return slip
    parts = [got, *(got.values() if type(got) is dict else got)]
    grid = next(part for part in parts if part and is_rows(part))
    held = {cell: grid[cell[0]][cell[1]] for cell in maze.cells() if is_inside(grid, cell)}
    if slip == "start-value":
        return START_AGAIN if held.get(maze.start) in (2, 3) else slip
    walls = [value for cell, value in held.items() if not maze.is_open(cell)]
    return slip if WALL not in walls else WALLS_KEPT if walls.count(WALL) == len(walls) else "wall"


def _path_signs(is_exact: bool, maze: Maze, expected: Any, got: Any) -> set[str]:
    """`is_exact` says that only the expected path is right, and not any that is as short."""
    if not got and (got is None or got == []):
        return {NOTHING} if expected else set()
    if not is_cells(got):
        return _value_signs("path", expected, got)
    path = [(row, col) for row, col in got]
    faults = _cell_faults(maze, path) | _step_faults(maze, path)
    if path == [maze.start] and maze.missed_goal(path):
        return {STANDS_STILL}
    is_guess = not expected and len(path) == 2 and bool(faults & {"gap", "diagonal"})
    if path[0] != maze.start or maze.missed_goal(path) or is_guess:
        return {ASTRAY} | (faults & {"negative"})
    if faults or got == expected:
        return faults
    if is_exact:
        return {ROUTE + _hash(got)}
    return {"longer"} if expected and maze.path_cost(got) > maze.path_cost(expected) else set()


def _cell_faults(maze: Maze, path: list[Cell]) -> set[str]:
    def fault(cell: Cell) -> str:
        if is_inside(maze.rows, cell):
            return "wall-at-end" if cell == maze.end else "wall"
        return "negative" if min(cell) < 0 else "outside"

    return {fault(cell) for cell in path if not maze.is_open(cell)}


def _step_faults(maze: Maze, path: list[Cell]) -> set[str]:
    faults, seen, jumps = set(), {path[0]}, []
    for before, cell in pairwise(path):
        if cell in seen and not maze.rules.may_revisit:
            faults.add("revisits-start" if cell == path[0] else "revisits")
        elif not maze.is_move(before, cell):
            beside = ((cell[0] + down, cell[1] + right) for down, right in maze.rules.steps)
            is_diagonal = abs(cell[0] - before[0]) == abs(cell[1] - before[1]) == 1
            jumps.append((not seen.isdisjoint(beside), is_diagonal))
        seen.add(cell)
    if not jumps:
        return faults
    if all(branches_off for branches_off, _ in jumps):
        return faults | {"dead-ends"}
    return faults | {"diagonal" if all(is_diagonal for _, is_diagonal in jumps) else "gap"}


def _grid_signs(maze: Maze, expected: Any, got: Any) -> set[str]:
    if list(map(len, got)) != list(map(len, expected)):
        return {"shape"}
    if (len(expected), len(expected[0]) if expected else 0) != maze.size:
        return _value_signs("value", expected, got)
    return {
        cell_sign(maze, (row, col), wanted, given)
        for row, rows in enumerate(zip(expected, got))
        if rows[0] != rows[1]
        for col, (wanted, given) in enumerate(zip(*rows))
        if wanted != given
    }


def cell_sign(maze: Maze, cell: Cell, wanted: Any, given: Any) -> str:
    if cell == maze.start:
        return "start"
    is_wall = maze.rows[cell[0]][cell[1]] != OPEN
    if not _is_distance(given):
        if _is_distance(wanted):
            return "unreached"
        return "wall-value" if is_wall else "unreached-value"
    if not _is_distance(wanted):
        return "wall" if is_wall else "unreachable"
    return "low" if given < wanted else "high"


def _is_distance(value: Any) -> bool:
    """A larger number stands for infinity."""
    return type(value) is int and 0 < value < 99


def _value_signs(kind: str, expected: Any, got: Any) -> set[str]:
    if got == expected and type(got) is type(expected):
        return set()
    if got is None:
        return {NOTHING}
    if kind == "value" and type(got) is type(expected) is int:
        return {NOTHING if got < 0 <= expected else f"off-by-{max(-2, min(2, got - expected))}"}
    if kind == "value" and type(got) is type(expected):
        return {f"answer-{_hash(got)}"}  # the same bug gives the same wrong answer
    if kind == "path" and (got is False or got == -1 or type(got) is str):
        return {NOTHING, "no-path-value"}
    return {f"a-{type(got).__name__}"}


def _hash(answer: Any) -> str:
    return f"{crc32(repr(answer).encode()) % 4096:x}"
