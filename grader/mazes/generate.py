"""Seeded mazes, the same on every platform and Python version."""

import hashlib
from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from .maze import MOVES, OPEN, WALL, Cell, Maze, open_neighbours

T = TypeVar("T")
Rows = list[bytearray]
Side = Annotated[int, Meta(ge=1, le=500)]
ATTEMPTS = 200


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of maze to draw."""

    maze: Literal["perfect", "loops", "rooms", "corridor"]
    size: tuple[Side, Side]  # rows and columns, border included
    border: bool = True
    ends: Literal["far", "random", "adjacent", "same", "cut-off", "wall"] = "far"
    loops: Annotated[int, Meta(ge=1)] = 3  # walls knocked out of a maze with loops
    walls: Annotated[float, Meta(ge=0, lt=1)] = 0.2  # share of walls in a room


class Dice:
    """Uses only `Random.random`, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self.fraction = Random(int.from_bytes(hashlib.sha256(seed.encode()).digest())).random

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]


def generate(shape: Shape, dice: Dice) -> Maze | None:
    """None if the shape leaves no room for its ends."""
    margin = 2 * shape.border
    height, width = shape.size[0] - margin, shape.size[1] - margin
    if min(height, width) < 1:
        return None
    for _ in range(ATTEMPTS):
        rows = _LAYOUTS[shape.maze](height, width, shape, dice)
        if ends := _place_ends(rows, shape.ends, dice):
            maze = Maze(tuple(map(bytes, rows)), *ends)
            return _with_border(maze) if shape.border else maze
    return None


def _perfect(height: int, width: int, shape: Shape, dice: Dice) -> Rows:
    """A random tree over the cells whose row and column are both even."""
    rows = _filled(height, width)
    trail = [(dice.pick(range(0, height, 2)), dice.pick(range(0, width, 2)))]
    rows[trail[0][0]][trail[0][1]] = OPEN
    while trail:
        if dice.fraction() < 0.15:  # branch from further back, for more junctions
            index = dice.pick(range(len(trail)))
            trail[index], trail[-1] = trail[-1], trail[index]
        row, col = trail[-1]
        moves = [
            (down, right)
            for down, right in MOVES
            if 0 <= row + 2 * down < height
            and 0 <= col + 2 * right < width
            and rows[row + 2 * down][col + 2 * right] == WALL
        ]
        if not moves:
            trail.pop()
            continue
        down, right = dice.pick(moves)
        rows[row + down][col + right] = rows[row + 2 * down][col + 2 * right] = OPEN
        trail.append((row + 2 * down, col + 2 * right))
    return rows


def _loops(height: int, width: int, shape: Shape, dice: Dice) -> Rows:
    rows = _perfect(height, width, shape, dice)
    partitions = [(row, col) for row, col in _cells(rows, WALL) if (row + col) % 2]
    for _ in range(shape.loops if partitions else 0):
        row, col = dice.pick(partitions)
        rows[row][col] = OPEN
    return rows


def _rooms(height: int, width: int, shape: Shape, dice: Dice) -> Rows:
    return [bytearray(dice.fraction() < shape.walls for _ in range(width)) for _ in range(height)]


def _corridor(height: int, width: int, shape: Shape, dice: Dice) -> Rows:
    """One passage that winds over the whole maze, turning near each side."""
    rows = _filled(height, width)
    entry = 0
    for row in range(0, height, 2):
        inset = dice.pick(range(1 + width // 8))
        turn = width - 1 - inset if row % 4 == 0 else inset
        for col in range(min(entry, turn), max(entry, turn) + 1):
            rows[row][col] = OPEN
        if row + 1 < height:
            rows[row + 1][turn] = OPEN
        entry = turn
    return rows[::-1] if dice.fraction() < 0.5 else rows


_LAYOUTS: dict[str, Callable[[int, int, Shape, Dice], Rows]] = {
    "perfect": _perfect,
    "loops": _loops,
    "rooms": _rooms,
    "corridor": _corridor,
}


def _place_ends(rows: Rows, ends: str, dice: Dice) -> tuple[Cell, Cell] | None:
    open_cells = _cells(rows, OPEN)
    if not open_cells:
        return None
    start = dice.pick(open_cells)
    if ends == "same":
        return start, start
    if ends == "wall":
        walls = _cells(rows, WALL)
        return (start, dice.pick(walls)) if walls else None
    nearest_first = _flood(rows, start)
    if len(nearest_first) < max(2, len(open_cells) // 2):  # shut in a pocket
        return None
    if ends == "adjacent":
        return start, dice.pick(list(open_neighbours(rows, start)))
    if ends == "random":
        return start, dice.pick(nearest_first[1:])
    start = nearest_first[-1]
    nearest_first = _flood(rows, start)
    end = nearest_first[-1]
    if ends == "cut-off":
        for row, col in list(open_neighbours(rows, end)):
            rows[row][col] = WALL
    return (start, end) if rows[start[0]][start[1]] == OPEN else None


def _flood(rows: Rows, start: Cell) -> list[Cell]:
    """The cells that can be reached. A border of walls round the flat copy saves bounds checks."""
    width = len(rows[0]) + 1
    edge = bytes([WALL])
    cells = bytearray(edge.join(rows) + edge * (width + 1))
    order = [start[0] * width + start[1]]
    cells[order[0]] = WALL
    for index in order:
        for neighbour in (index - width, index + 1, index + width, index - 1):
            if cells[neighbour] == OPEN:
                cells[neighbour] = WALL
                order.append(neighbour)
    return [divmod(index, width) for index in order]


def _filled(height: int, width: int) -> Rows:
    return [bytearray([WALL]) * width for _ in range(height)]


def _cells(rows: Rows, kind: int) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == kind]


def _with_border(maze: Maze) -> Maze:
    side = bytes([WALL])
    edge = side * (len(maze.rows[0]) + 2)
    rows = (edge, *(side + row + side for row in maze.rows), edge)
    return Maze(rows, (maze.start[0] + 1, maze.start[1] + 1), (maze.end[0] + 1, maze.end[1] + 1))
