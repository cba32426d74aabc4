"""Seeded mazes, the same on every platform and Python version."""

import hashlib
from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from .maze import MOVES, OPEN, PLAIN, WALL, Cell, Maze, Rules, flood

T = TypeVar("T")
Rows = list[bytearray]
Side = Annotated[int, Meta(ge=1, le=500)]
Ends = Literal["far", "random", "adjacent", "same", "cut-off", "wall", "start-wall", "any"]
ATTEMPTS = 200


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of maze to draw."""

    maze: Literal["perfect", "loops", "rooms", "corridor", "rings"]
    size: tuple[Side, Side]  # rows and columns, border included
    border: bool = True
    ends: Ends = "far"
    loops: Annotated[int, Meta(ge=1)] = 3  # walls knocked out of a maze with loops
    walls: Annotated[float, Meta(ge=0, lt=1)] = 0.2  # share of walls in a room
    rough: Annotated[float, Meta(ge=0, le=1)] = 0.5  # share of cells whose cost is drawn by lot
    goals: Annotated[int, Meta(ge=1)] | None = None  # else any number that the rules allow
    scatter: str = ""  # symbols to put anywhere within reach
    on_route: str = ""  # symbols to put on a shortest way from the start to the end


class Dice:
    """Uses only `Random.random`, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self.fraction = Random(int.from_bytes(hashlib.sha256(seed.encode()).digest())).random

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.pick(range(len(left)))) for _ in range(count)]


def generate(shape: Shape, dice: Dice, rules: Rules = PLAIN) -> Maze | None:
    """None if the shape leaves no room for its ends, goals and symbols."""
    margin = 2 * shape.border
    height, width = shape.size[0] - margin, shape.size[1] - margin
    if min(height, width) < 1:
        return None
    for _ in range(ATTEMPTS):
        if drawn := _draw(height, width, shape, dice, rules):
            rows, start, end = drawn
            bare = Maze(tuple(map(bytes, rows)), start, end, rules=rules)
            if maze := furnish(with_border(bare) if shape.border else bare, shape, dice):
                return maze
    return None


def furnish(maze: Maze, shape: Shape, dice: Dice) -> Maze | None:
    """Adds the goals, symbols and costs. None if there is no room for them."""
    rules = maze.rules
    if rules.goals > 1 or shape.scatter or shape.on_route:
        came_from = flood(maze.rows, maze.start, rules)
        free = [cell for cell in came_from if cell not in (maze.start, maze.end)]
        route = _between(came_from, maze.start, maze.end) or free
        more_goals = (shape.goals or dice.pick(range(1, rules.goals + 1))) - 1
        wanted = more_goals + len(shape.scatter)
        if len(route) < len(shape.on_route) or len(free) < len(shape.on_route) + wanted:
            return None
        on_route = dice.sample(route, len(shape.on_route))
        others = dice.sample([cell for cell in free if cell not in on_route], wanted)
        symbols = zip(on_route + others[more_goals:], shape.on_route + shape.scatter)
        goals = sorted([maze.end, *others[:more_goals]]) if rules.goals > 1 else []
        maze = replace(maze, goals=tuple(goals), symbols=tuple(sorted(symbols)))
    if rules.costs:
        prices = range(rules.costs[0], rules.costs[1] + 1)
        costs = (
            bytes(dice.pick(prices) if dice.fraction() < shape.rough else prices[0] for _ in row)
            for row in maze.rows
        )
        maze = replace(maze, costs=tuple(costs))
    return maze


def with_border(maze: Maze) -> Maze:
    """Of a maze that is not yet furnished."""
    side = bytes([WALL])
    edge = side * (len(maze.rows[0]) + 2)
    rows = (edge, *(side + row + side for row in maze.rows), edge)
    start, end = ((row + 1, col + 1) for row, col in (maze.start, maze.end))
    return replace(maze, rows=rows, start=start, end=end)


def _draw(
    height: int, width: int, shape: Shape, dice: Dice, rules: Rules
) -> tuple[Rows, Cell, Cell] | None:
    if shape.maze == "rings":
        return None if rules.corners else _rings(height, width, dice)
    rows = _LAYOUTS[shape.maze](height, width, shape, dice)
    ends = (_place_corners if rules.corners else _place_ends)(rows, shape.ends, dice, rules)
    return (rows, *ends) if ends else None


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


def _rings(height: int, width: int, dice: Dice) -> tuple[Rows, Cell, Cell] | None:
    """A chain of rings. The short way is over the top of some and under others, so no fixed order
    of neighbours finds the shortest path. None if two rings do not fit."""
    count, middle = (width - 1) // 4, height // 2
    if count < 2 or height < 9:
        return None
    rows = _filled(height, width)
    over = [True, False]
    for _ in range(count - 2):
        over.insert(dice.pick(range(len(over) + 1)), dice.fraction() < 0.5)
    for left, is_short_over in zip(range(0, width, 4), over):
        short, long = dice.pick((1, 2)), dice.pick((3, 4))
        up, down = (short, long) if is_short_over else (long, short)
        for row in range(middle - up, middle + down + 1):
            rows[row][left] = rows[row][left + 2] = OPEN
        rows[middle - up][left + 1] = rows[middle + down][left + 1] = OPEN
        rows[middle][left + 3] = OPEN
    # The way goes on past the end, so that a flood does not stop there.
    for row in range(middle, height):
        rows[row][4 * count] = OPEN
    return rows, (middle, 0), (middle, 4 * count)


_LAYOUTS: dict[str, Callable[[int, int, Shape, Dice], Rows]] = {
    "perfect": _perfect,
    "loops": _loops,
    "rooms": _rooms,
    "corridor": _corridor,
}


def _place_ends(rows: Rows, ends: Ends, dice: Dice, rules: Rules) -> tuple[Cell, Cell] | None:
    open_cells = _cells(rows, OPEN)
    if not open_cells:
        return None
    start = dice.pick(open_cells)
    if ends in ("same", "any"):
        return start, start if ends == "same" else dice.pick(open_cells)
    if ends in ("wall", "start-wall"):
        if not (walls := _cells(rows, WALL)):
            return None
        return (start, dice.pick(walls)) if ends == "wall" else (dice.pick(walls), start)
    nearest_first = list(flood(rows, start, rules))
    if len(nearest_first) < max(2, len(open_cells) // 2):  # shut in a pocket
        return None
    if ends == "adjacent":
        return start, dice.pick(_neighbours(rows, start, rules))
    if ends == "random":
        return start, dice.pick(nearest_first[1:])
    start = nearest_first[-1]
    end = list(flood(rows, start, rules))[-1]
    if ends == "cut-off":
        for row, col in _neighbours(rows, end, rules):
            rows[row][col] = WALL
    return (start, end) if rows[start[0]][start[1]] == OPEN else None


def _place_corners(rows: Rows, ends: Ends, dice: Dice, rules: Rules) -> tuple[Cell, Cell] | None:
    """The ends cannot move, so the maze is changed to suit them, or drawn again."""
    start, end = (0, 0), (len(rows) - 1, len(rows[0]) - 1)
    if ends != "any":
        rows[-1][-1] = WALL if ends == "wall" else OPEN
    rows[0][0] = WALL if ends == "start-wall" else OPEN
    if ends in ("any", "wall", "start-wall"):
        return start, end
    while ends == "cut-off" and (route := _between(flood(rows, start, rules), start, end)):
        row, col = dice.pick(route)
        rows[row][col] = WALL
    is_reached = end in flood(rows, start, rules)
    return (start, end) if is_reached != (ends == "cut-off") else None


def _between(came_from: dict[Cell, Cell], start: Cell, end: Cell) -> list[Cell]:
    """The cells of a shortest way, without its ends."""
    route = [came_from.get(end, start)]
    while route[-1] != start:
        route.append(came_from[route[-1]])
    return route[:-1]


def _neighbours(rows: Rows, cell: Cell, rules: Rules) -> list[Cell]:
    maze = Maze(tuple(map(bytes, rows)), cell, cell, rules=rules)
    return [neighbour for neighbour, _ in maze.successors(cell)]


def _filled(height: int, width: int) -> Rows:
    return [bytearray([WALL]) * width for _ in range(height)]


def _cells(rows: Rows, kind: int) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value == kind]
