"""A fixed list of mazes small enough to trace by hand. Feedback comes from these alone, so it
needs no solver on the student's machine and cannot give away a hidden maze."""

from itertools import permutations, product

from .generate import Dice, Shape, generate
from .maze import OPEN, WALL, Maze

# Rows, columns, whether that includes a border, and how many to draw.
SAMPLES = (
    *((1, 3, False, 7), (3, 1, False, 7), (2, 2, False, 18), (2, 3, False, 14), (3, 2, False, 14)),
    *((3, 3, False, 30), (3, 4, False, 7), (4, 3, False, 7), (4, 4, False, 20)),
    *((3, 3, True, 1), (4, 4, True, 6), (4, 5, True, 4), (5, 4, True, 4), (5, 5, True, 16)),
)
ENDS = ("random", "far", "cut-off", "far", "random", "wall", "far", "adjacent", "far", "same")
# Open rooms, where a search that revisits cells takes exponential time. Trying every path gives
# out on the first, and marking cells late on the second.
ROOM_SIDES = (7, 16)


def tiny_mazes() -> list[Maze]:
    """Smallest first, and of one size, those with the fewest walls."""
    mazes = dict.fromkeys([*_every_smallest(), *_forks(), *_hairpins(), *_sampled(), *_medium()])
    return sorted(mazes, key=lambda maze: (maze.area, sum(map(sum, maze.rows))))


def rooms() -> list[Maze]:
    return [Maze((bytes(side),) * side, (0, 0), (side - 1, side - 1)) for side in ROOM_SIDES]


def _every_smallest() -> list[Maze]:
    mazes = []
    for height, width in ((1, 1), (1, 2), (2, 1)):
        cells = list(product(range(height), range(width)))
        for start, other, end in product(cells, (OPEN, WALL), reversed(cells)):
            rows = (bytes(other * ((r, c) != start) for c in range(width)) for r in range(height))
            mazes.append(Maze(tuple(rows), start, end))
    return mazes


def _forks() -> list[Maze]:
    """Two ways to the end, for every pair of directions: they show the order of neighbours."""
    square, ring = (bytes(2),) * 2, (bytes(3), bytes([OPEN, WALL, OPEN]), bytes(3))
    corners = [Maze(square, (r, c), (1 - r, 1 - c)) for r, c in product((0, 1), repeat=2)]
    across = [Maze(ring, (1, 0), (1, 2)), Maze(ring, (0, 1), (2, 1))]
    # One way round is shorter, and whichever way a search sets out, it is wrong on one of these.
    uneven = [Maze(ring, (0, 0), end) for end in ((0, 2), (2, 0), (1, 2), (2, 1))]
    return [*corners, *across, *uneven]


def _hairpins() -> list[Maze]:
    """Round the outside is shorter, for a search that lets a row or column go below 0."""
    rows = (bytes(3), bytes([WALL, WALL, OPEN]), bytes(3))
    turned = tuple(map(bytes, zip(*rows)))
    return [
        Maze(layout, *ends)
        for layout, far in ((rows, (2, 0)), (turned, (0, 2)))
        for ends in permutations([(0, 0), far])
    ]


def _medium() -> list[Maze]:
    """Not tiny: only these tell a size that is hard-coded from one that is never checked."""
    dice = Dice("medium")
    mazes = (generate(Shape("perfect", (side, side)), dice) for side in (7, 9, 13, 13, 13, 13))
    return [maze for maze in mazes if maze]


def _sampled() -> list[Maze]:
    dice, mazes = Dice("tiny"), []
    for height, width, border, count in SAMPLES:
        for index in range(count):
            ends = "same" if count == 1 else ENDS[index % len(ENDS)]
            walls = 0.12 if index % 2 else 0.3
            shape = Shape("rooms", (height, width), border, ends, walls=walls)  # type: ignore[arg-type]
            mazes.append(generate(shape, dice))
    return [maze for maze in mazes if maze]
