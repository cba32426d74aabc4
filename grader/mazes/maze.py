"""The vocabulary of mazes."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

Cell = tuple[int, int]
Grid = Sequence[Sequence[int]]
Cost = Annotated[int, Meta(ge=1, le=9)]
Sign = Annotated[str, Meta(min_length=1, max_length=1, description="one character, in quotes")]
Symbols = Annotated[str, Meta(pattern=r"^[A-RT-Za-z*+@$!?~^&=<>|]*$")]  # S is always the start

OPEN, WALL = 0, 1
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
EIGHT_MOVES = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
MAX_SIDE = 2000


class Signs(Struct, frozen=True, forbid_unknown_fields=True):
    """The characters that an assignment writes its mazes in. An end with none is an open cell."""

    wall: Sign
    open: Sign
    start: Sign | None = None
    goal: Sign | None = None

    def __post_init__(self) -> None:
        if len(set(self.by_kind.values())) < len(self.by_kind):
            raise ValueError("Two of the signs are the same: change one")

    @property
    def by_kind(self) -> dict[str, str]:
        return {kind: sign for kind, sign in asdict(self).items() if sign}


class Rules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What an exercise's mazes hold, and how one moves in them: its `[maze]` table."""

    moves: Literal[4, 8] = 4
    cut_corners: bool = True  # whether a diagonal move may brush past a wall
    costs: tuple[Cost, Cost] | None = None  # the least and the most to step onto a cell
    goals: Annotated[int, Meta(ge=1, le=1000)] = 1  # at most
    visit: Literal["all", "any"] = "all"  # which of several goals a path must reach
    corners: bool = False  # every maze runs from the top left to the bottom right
    blocked_start: bool = False  # the start may be a wall
    symbols: Symbols = ""  # the course's own, such as keys and doors; they stand on open cells
    signs: Signs | None = None
    min_size: tuple[int, int] = (1, 1)

    @property
    def steps(self) -> tuple[Cell, ...]:
        """Each move as (down, right), clockwise from up."""
        return MOVES if self.moves == 4 else EIGHT_MOVES

    @property
    def may_revisit(self) -> bool:
        """Fetching a second goal, or a key, can mean walking back."""
        return (self.goals > 1 and self.visit == "all") or bool(self.symbols)


PLAIN = Rules()


class Maze(Struct, frozen=True, omit_defaults=True):
    """A grid with its two ends. Each row is bytes, one for a cell: OPEN or WALL."""

    rows: tuple[bytes, ...]
    start: Cell
    end: Cell
    goals: tuple[Cell, ...] = ()  # all of them, `end` included, if the rules allow several
    costs: tuple[bytes, ...] = ()  # of stepping onto each cell, if the rules have costs
    symbols: tuple[tuple[Cell, str], ...] = ()
    rules: Rules = PLAIN

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0]) if self.rows else 0

    @property
    def area(self) -> int:
        height, width = self.size
        return height * width

    def cells(self) -> Iterator[Cell]:
        height, width = self.size
        return product(range(height), range(width))

    def is_open(self, cell: Cell) -> bool:
        return is_inside(self.rows, cell) and self.rows[cell[0]][cell[1]] == OPEN

    def is_move(self, before: Cell, after: Cell) -> bool:
        """Whether the rules allow this step. It does not ask if `after` is open."""
        if (after[0] - before[0], after[1] - before[1]) not in self.rules.steps:
            return False
        if self.rules.cut_corners or before[0] == after[0] or before[1] == after[1]:
            return True
        return self.is_open((before[0], after[1])) and self.is_open((after[0], before[1]))

    def successors(self, cell: Cell) -> list[tuple[Cell, int]]:
        """The open cells that are one move away, each with its cost. A wall has none."""
        if not self.is_open(cell):
            return []
        (row, col), (height, width) = cell, self.size
        near = [(row + down, col + right) for down, right in self.rules.steps]
        return [
            ((r, c), self.cost((r, c)))
            for r, c in near
            if 0 <= r < height and 0 <= c < width and self.rows[r][c] == OPEN
            if self.rules.cut_corners or self.is_move(cell, (r, c))
        ]

    def cost(self, cell: Cell) -> int:
        return self.costs[cell[0]][cell[1]] if self.costs else 1

    def cost_rows(self) -> list[list[int]]:
        """The cost of each cell, with 0 for a wall."""
        return [
            [0 if is_wall else self.cost((row, col)) for col, is_wall in enumerate(cells)]
            for row, cells in enumerate(self.rows)
        ]

    def path_cost(self, path: Sequence[Sequence[int]]) -> int:
        """Of a legal path. Without costs, this is the number of moves."""
        return sum(self.cost((row, col)) for row, col in path[1:])

    def missed_goal(self, path: Sequence[Cell]) -> Cell | None:
        """A goal that the path should reach, and does not."""
        if self.goals and self.rules.visit == "all":
            return min(set(self.goals) - set(path), default=None)
        return None if path[-1] in (self.goals or (self.end,)) else self.end

    def drawing(self) -> list[str]:
        """As in a maze file, but with no marks for the ends: #, a dot, a cost or a symbol."""
        rows = [[".#"[value] for value in row] for row in self.rows]
        if self.costs:
            for row, col in filter(self.is_open, self.cells()):
                rows[row][col] = str(self.costs[row][col])
        for (row, col), symbol in self.symbols:
            rows[row][col] = symbol
        return ["".join(row) for row in rows]

    def grid(self) -> list[list[str]]:
        """The drawing in the assignment's own signs, with its ends marked."""
        signs = self.rules.signs or Signs("#", ".", "S", "E")
        own = {"#": signs.wall, ".": signs.open}
        rows = [[own.get(mark, mark) for mark in row] for row in self.drawing()]
        goals = dict.fromkeys(self.goals or [self.end], signs.goal)
        for (row, col), sign in [(self.start, signs.start), *goals.items()]:
            if sign and self.is_open((row, col)):
                rows[row][col] = sign
        return rows


NO_MAZE = Maze((), (0, 0), (0, 0))  # of a case that is something else, such as a list of calls


def is_inside(grid: Grid, cell: Cell) -> bool:
    return 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0])


def flood(grid: Grid, start: Cell, rules: Rules = PLAIN) -> dict[Cell, Cell]:
    """The cells that can be reached, nearest first, each with the cell that it was reached from."""
    # Walls round a flat copy save the bounds checks.
    width = len(grid[0]) + 1
    edge = bytes([WALL])
    cells = bytearray(edge.join(map(bytes, grid)) + edge * (width + 3))
    # A diagonal move that cuts no corner reaches nothing that two straight ones do not.
    steps = [down * width + right for down, right in (rules.steps if rules.cut_corners else MOVES)]
    order = [start[0] * width + start[1]]
    cells[order[0]] = WALL
    came_from = {start: start}
    for index in order:
        here = divmod(index, width)
        for step in steps:
            if cells[index + step] == OPEN:
                cells[index + step] = WALL
                order.append(index + step)
                came_from[divmod(index + step, width)] = here
    return came_from
