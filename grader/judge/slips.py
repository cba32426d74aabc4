"""Slips of form: the search is right, and its answer is written another way.

Undoing one needs only the answer and the maze, and never searches. So an answer that is right once
its slips are undone came from a search that works.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, chain, starmap
from typing import Any, NamedTuple

from grader.mazes.maze import MOVES, WALL, Maze, flood
from grader.worker.answers import FOREIGN

from .checks import is_cells, is_rows


class Slip(NamedTuple):
    words: str
    keeps: float = 0.88


# These two show in only a third of the groups, so each costs more there, and the same in all.
_RARE = 0.7
SLIPS = {
    "pair": Slip("other values come with the answer"),
    "no-path-value": Slip("no path should be None", _RARE),
    "moves": Slip("you list moves, not cells"),
    "text": Slip("the path is text, not a list"),
    "cell-form": Slip("cells should be (row, col) tuples"),
    "swapped": Slip("cells are (col, row)"),
    "cells-from-one": Slip("rows and columns count from 1"),
    "reversed": Slip("the path is backwards"),
    "start-left-out": Slip("the start is left out"),
    "end-left-out": Slip("the end is left out"),
    "end-repeated": Slip("the start or end is there twice"),
    "transposed": Slip("rows and columns are swapped"),
    "counts-from-one": Slip("the count does not begin at 0"),
    "wall-value": Slip("walls hold the wrong value"),
    "unreached-value": Slip("unreached cells hold a wrong value", _RARE),
    "start-value": Slip("the start holds the wrong value"),
}
_NAMES_OF_MOVES = (("up", "north"), ("right", "east"), ("down", "south"), ("left", "west"))
_MOVE_BY_WORD = {
    word: move for move, names in zip(MOVES, _NAMES_OF_MOVES) for n in names for word in (n, n[0])
}
_WORD = re.compile("|".join(sorted(_MOVE_BY_WORD, key=len, reverse=True)))
_CELL_SLIPS: dict[str, Callable[[int, int], Any]] = {
    "swapped": lambda row, col: [col, row],
    "cells-from-one": lambda row, col: [row - 1, col - 1],
}
NEAR = 3  # how far, in all, a path's ends may be from the maze's, for it to be read another way


class Repair(NamedTuple):
    answer: Any
    slips: tuple[str, ...] = ()

    def undo(self, slip: str, answer: Any) -> "Repair":
        return Repair(answer, (*self.slips, slip))


def repairs(kind: str, maze: Maze, expected: Any, got: Any) -> list[Repair]:
    """Each way to read the answer, likeliest first. There is always one, if only `got` itself."""
    if kind == "path" and maze.area:
        return list(_path_repairs(maze, expected, _unwrapped(got)))
    if kind == "grid" and maze.area and _has_size(expected, maze.size):
        return _grid_repairs(maze, expected, _unwrapped(got))
    return [Repair(got)]


def _unwrapped(got: Any) -> Repair:
    """The path or matrix out of (path, count), (found, path), {"path": path} and the like."""
    parts = list(got.values()) if type(got) is dict and FOREIGN not in got else got
    if type(parts) is not list or not 1 <= len(parts) <= 3:
        return Repair(got)
    if type(got) is list and all(map(_is_element, parts)):
        return Repair(got)
    lists = [part for part in parts if type(part) is list or part is None]
    texts = [part for part in parts if type(part) is str]
    return Repair([*lists, *texts, *parts][0], ("pair",))


def _is_element(value: Any) -> bool:
    """Whether it could be one cell of a path, one move, or one row of a matrix."""
    if type(value) is list:
        return bool(value) and type(value[0]) is not list
    return type(value) is str or _as_cell(value) is not None


def _path_repairs(maze: Maze, expected: Any, given: Repair) -> Iterator[Repair]:
    listed = _as_cells(maze, given)
    if not expected:
        is_route = type(given.answer) is list or (listed and given.answer) or given.answer is True
        says_no = not is_route and given.answer is not None
        yield given.undo("no-path-value", None) if says_no else listed or given
    elif listed is None:
        yield given
    else:
        for reading in _readings(maze, listed):
            # Where the start is the end, knowing what to return is the skill under test.
            yield _with_ends(maze, reading) if len(expected) > 1 else reading
        if listed.answer and all(tuple(each) in MOVES for each in listed.answer):
            yield listed.undo("moves", _walk(maze, listed.answer))


def _as_cells(maze: Maze, given: Repair) -> Repair | None:
    got = given.answer
    if is_cells(got):
        return given
    if type(got) is list and all(type(each) is str for each in got):
        got = " ".join(got)
    if type(got) is list:
        cells = [_as_cell(each) for each in got]
        return None if None in cells else given.undo("cell-form", cells)
    if type(got) is not str:
        return None
    if pairs := re.findall(r"\b(\d{1,4}), ?(\d{1,4})\b", got):
        return given.undo("text", [[int(row), int(col)] for row, col in pairs])
    if re.search(r"[^\W_]", _WORD.sub("", got.lower())):
        return None
    return given.undo("moves", _walk(maze, map(_MOVE_BY_WORD.get, _WORD.findall(got.lower()))))


def _walk(maze: Maze, moves: Iterable[Any]) -> list[list[int]]:
    return list(accumulate(moves, lambda a, b: [a[0] + b[0], a[1] + b[1]], initial=[*maze.start]))


def _as_cell(value: Any) -> list[int] | None:
    """From a dict, an object of the student's own, or (row, col, something more)."""
    if type(value) is dict:
        value = value.get("fields") if FOREIGN in value else list(value.values())
    return value[:2] if type(value) is list and is_cells([value[:2]]) else None


def _readings(maze: Maze, listed: Repair) -> list[Repair]:
    """Those that keep to open cells, and begin and finish near the right ones. Nearest first."""

    def distance(path: list[list[int]]) -> int:
        to_goal = min(_apart(path[-1], goal) for goal in maze.goals or (maze.end,))
        return _apart(path[0], maze.start) + to_goal

    path = listed.answer
    if not path:
        return [listed]
    forwards = [listed]
    for slip, undo in _CELL_SLIPS.items():
        ends = [undo(*path[0]), undo(*path[-1])]
        if min(distance(ends), distance(ends[::-1])) <= NEAR:
            cells = list(starmap(undo, path))
            forwards += [listed.undo(slip, cells)] if all(map(maze.is_open, cells)) else []
    both_ways = forwards + [each.undo("reversed", each.answer[::-1]) for each in forwards]
    near = [each for each in both_ways if distance(each.answer) <= NEAR]
    near.sort(key=lambda each: distance(each.answer))
    return near if listed in near else [*near, listed]


def _with_ends(maze: Maze, repair: Repair) -> Repair:
    path, start = repair.answer, list(maze.start)
    if path[:2] == [start, start]:
        repair = repair.undo("end-repeated", path := path[1:])
    if len(path) > 1 and path[-1] == path[-2]:
        repair = repair.undo("end-repeated", path := path[:-1])
    if start not in path and (not path or _apart(path[0], start) <= NEAR):
        repair = repair.undo("start-left-out", path := [start, *path])
    goal = maze.missed_goal(list(map(tuple, path)))
    if goal and list(goal) not in path and maze.is_move(path[-1], goal):
        repair = repair.undo("end-left-out", [*path, list(goal)])
    return repair


def _apart(one: Any, other: Any) -> int:
    return int(abs(one[0] - other[0]) + abs(one[1] - other[1]))


def _grid_repairs(maze: Maze, expected: Any, given: Repair) -> list[Repair]:
    readings = [given] if _has_size(given.answer, maze.size) else []
    if _has_size(given.answer, maze.size[::-1]):
        readings.append(given.undo("transposed", list(zip(*given.answer))))
    return [_with_values(maze, expected, each) for each in readings] or [given]


def _with_values(maze: Maze, expected: Any, repair: Repair) -> Repair:
    wanted, held = list(chain(*expected)), list(chain(*repair.answer))
    start, reached, walls, unreached = _places(maze)
    slips = list(repair.slips)
    if shift := _shift([wanted[at] for at in reached], [held[at] for at in reached]):
        slips.append("counts-from-one")
        # The start may have been shifted too, and so may the whole matrix.
        for places in (start + walls + unreached, start, []):
            if all(type(wanted[at]) is int and held[at] == wanted[at] + shift for at in places):
                break
        for at in reached + places:
            held[at] -= shift
    kinds = {"start-value": start, "wall-value": walls, "unreached-value": unreached}
    for slip, places in kinds.items():
        wrong = [held[at] for at in places if held[at] != wanted[at]]
        if not wrong or wrong.count(wrong[0]) < len(wrong):
            continue
        if places is start or _is_marker(maze, wrong[0], in_walls=places is walls):
            slips.append(slip)
            for at in places:
                held[at] = wanted[at]
    width = maze.size[1]
    return Repair([held[at : at + width] for at in range(0, len(held), width)], tuple(slips))


@lru_cache(maxsize=1024)
def _places(maze: Maze) -> tuple[list[int], list[int], list[int], list[int]]:
    """The start, the other cells in reach, the walls and the rest, as indexes of a flat matrix."""
    cells, width = b"".join(maze.rows), maze.size[1]
    start, *reached = (row * width + col for row, col in flood(maze.rows, maze.start, maze.rules))
    others = set(range(len(cells))).difference(reached, [start])
    walls = [at for at in others if cells[at] == WALL]
    return [start], reached, walls, list(others.difference(walls))


def _shift(expected: list[Any], got: list[Any]) -> int:
    """1 for a count from 1, and 2 for a count from 2, as in a maze that is written in."""
    if not got or {*map(type, expected), *map(type, got)} != {int}:
        return 0
    shift = min(got) - min(expected)
    return shift if shift in (1, 2) else 0


def _is_marker(maze: Maze, value: Any, in_walls: bool) -> bool:
    """A small number is a distance: the search went there. But 1 is what a wall held before."""
    return type(value) is not int or not 0 < value < min(99, maze.area) or (in_walls and value == 1)


def _has_size(value: Any, size: tuple[int, ...]) -> bool:
    return is_rows(value) and len(value) == size[0] and {*map(len, value)} == {size[1]}
