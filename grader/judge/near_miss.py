"""What a wrong answer is worth, from the answer alone.

As a teacher does, it carries the error forward: undo the slips of form, mend a broken path, and
mark what is left. Each step keeps a share of the points, and the shares multiply.
"""

from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

import msgspec

from grader.course.bank import Case, Exercise
from grader.course.marks import GroupMarks
from grader.mazes.maze import Cell, Maze, flood

from .checks import Check, Fault
from .schema import schema_fault
from .slips import SLIPS, Repair, repairs

BROKEN_PATH_KEEPS = 0.6
REVISITING_PATH_KEEPS = 0.4  # a cell that is passed twice was not marked either


class NearMiss(NamedTuple):
    keeps: float
    slips: tuple[str, ...]
    repaired: bytes  # JSON of the answer with those slips undone, if there are any
    remaining: Fault | None  # what is wrong with that
    is_mended: bool  # whether it is a broken path that leads to the end


def answer_fault(exercise: Exercise, check: Check, case: Case, answer: Any) -> Fault | None:
    if message := schema_fault(exercise.schema, answer, cells=exercise.answer == "path"):
        return Fault("format", message)
    return check(case.maze, case.expected, answer)


def near_miss(
    exercise: Exercise, check: Check, case: Case, marks: GroupMarks, got: Any, fault: Fault
) -> NearMiss:
    """The reading of the answer that earns most, or if none earns anything, the likeliest."""

    def mark(repair: Repair) -> NearMiss:
        answer, slips = repair
        keeps = prod(SLIPS[name].keeps for name in slips)
        repaired = msgspec.json.encode(answer) if slips else b""
        if repaired == case.answer:
            return NearMiss(keeps, slips, repaired, None, False)
        remaining = last = answer_fault(exercise, check, case, answer) if slips else fault
        is_broken = remaining and remaining.kind in ("revisit", "jump", "wrong-end")
        cells = list(map(tuple, answer)) if is_broken and len(case.expected or ()) > 1 else []
        if mended := cells and _mend(case.maze, cells):
            keeps *= BROKEN_PATH_KEEPS if len(set(cells)) == len(cells) else REVISITING_PATH_KEEPS
            answer = list(map(list, mended))
            last = None if answer == case.expected else check(case.maze, case.expected, answer)
        if last and last.kind == "other-route":
            keeps *= 0 if _is_another_search(case, marks, answer) else marks.other_route
        elif last:
            keeps *= last.keeps
        return NearMiss(keeps, slips, repaired, remaining, bool(mended))

    readings = repairs(exercise.answer, case.maze, case.expected, got)
    return max(map(mark, readings), key=lambda each: each.keeps)


def _is_another_search(case: Case, marks: GroupMarks, path: list[Any]) -> bool:
    """On a gate's mazes the task's search takes a long way, and never the shortest."""
    if marks.gate is None or len(path) >= len(case.expected):
        return False
    maze = case.maze
    return len(path) == len(_way_to(maze.end, flood(maze.rows, maze.start, maze.rules)))


def _way_to(cell: Cell, came_from: dict[Cell, Cell]) -> list[Cell]:
    path = [cell]
    while (before := came_from.get(path[-1], path[-1])) != path[-1]:
        path.append(before)
    return path[::-1]


def _mend(maze: Maze, cells: list[Cell]) -> list[Cell] | None:
    """The path within a list that keeps dead ends, passes a cell twice, or skips a cell or two.

    None unless a search could have made the list: it grows from the start, through open cells, and
    stops at the end. That is what tells it from a guess, such as a list of every open cell.
    """
    goals = maze.goals or (maze.end,)
    if set(goals).isdisjoint(cells) and not set(_neighbours(maze, maze.end)).isdisjoint(cells):
        cells = [*cells, maze.end]  # it saw the end, and stopped before listing it
    arrival = next((index for index, cell in enumerate(cells) if cell in goals), None)
    if arrival is None or cells[0] != maze.start or maze.rules.may_revisit:
        return None
    # A search that pushes all of a cell's neighbours may list a few of them after the end.
    if len(cells) - arrival > len(maze.rules.steps) or not all(map(maze.is_open, cells)):
        return None
    came_from, order, moves = {maze.start: maze.start}, {maze.start: 0}, maze.rules.steps
    for before, cell in zip(cells, cells[1 : arrival + 1]):
        if cell in order:
            continue
        # The latest neighbour is the one that a depth-first search was standing on.
        parent, (row, col) = None, cell
        for down, right in moves:
            near = row + down, col + right
            is_later = near in order and (parent is None or order[near] > order[parent])
            if is_later and maze.is_move(near, cell):
                parent = near
        if parent:
            came_from[cell], order[cell] = parent, len(order)
        elif bridge := _bridge(maze, before, cell):
            for parent, child in pairwise(bridge):
                came_from.setdefault(child, parent)
                order.setdefault(child, len(order))
        else:
            return None
    return _way_to(cells[arrival], came_from)


def _bridge(maze: Maze, before: Cell, after: Cell) -> list[Cell]:
    """Across one missing cell, or two. A longer gap would have us do the search."""
    ways = [[before, cell] for cell in _neighbours(maze, before)]
    ways += [[*way, cell] for way in ways for cell in _neighbours(maze, way[-1])]
    bridges = ([*way, after] for way in ways if maze.end not in way)
    return next((each for each in bridges if maze.is_move(*each[-2:])), [])


def _neighbours(maze: Maze, cell: Cell) -> list[Cell]:
    return [each for each, _ in maze.successors(cell)]
