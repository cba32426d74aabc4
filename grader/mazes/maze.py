"""The vocabulary of mazes."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

Cell = tuple[int, int]
Grid = Sequence[Sequence[int]]

OPEN, WALL = 0, 1
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
MAX_SIDE = 2000


class Maze(Struct, frozen=True):
    """A grid with its two ends. Each row is bytes, one for a cell: OPEN or WALL."""

    rows: tuple[bytes, ...]
    start: Cell
    end: Cell

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.rows[0])


def is_inside(grid: Grid, cell: Cell) -> bool:
    return 0 <= cell[0] < len(grid) and 0 <= cell[1] < len(grid[0])


def open_neighbours(grid: Grid, cell: Cell) -> Iterator[Cell]:
    for down, right in MOVES:
        row, col = neighbour = cell[0] + down, cell[1] + right
        if is_inside(grid, neighbour) and grid[row][col] == OPEN:
            yield neighbour
