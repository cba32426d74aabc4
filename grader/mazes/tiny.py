"""Mazes small enough to trace by hand. Feedback comes from these alone, so it needs no solver on
the student's machine and cannot give away a hidden maze.

Whatever is true of all of an exercise's public mazes, such as a wall all round, is taken as a
promise that students may rely on. Its tiny mazes keep every such promise.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle

from msgspec.structs import replace

from .generate import Dice, Shape, furnish, generate, with_border
from .layouts import layouts
from .maze import OPEN, PLAIN, Maze, flood

Promise = Callable[[Maze], bool]

# Open rooms, where a search that revisits cells takes exponential time. Trying every path gives
# out on the first, and marking cells late on the second.
ROOM_SIDES = (7, 16)
ENOUGH = 150  # tiny mazes, to tell one mistake from another
SHRUNK_SIZES = ((3, 3), (3, 5), (5, 3), (4, 4), (5, 5), (7, 7))  # within any border
MAX_FIXED_AREA = 225  # a larger size that all mazes share is more likely chance than a promise


def tiny_mazes(
    public: Sequence[Maze] = (), shapes: Sequence[Shape] = (), has_end: bool = True
) -> list[Maze]:
    """For an exercise with these mazes and recipes. Smallest first, then fewest walls."""
    mazes = _suited([*layouts(), *_medium()], public, shapes, has_end)
    if public and (public[0].rules != PLAIN or len(mazes) < ENOUGH // 2):
        small = [maze for maze in public if maze.area <= MAX_FIXED_AREA]
        more = _kept([*small, *_shrunk(shapes, public)], public, shapes, has_end)
        mazes = list(dict.fromkeys(mazes[:ENOUGH] + more[: ENOUGH // 2]))
    return sorted(mazes, key=lambda maze: (maze.area, sum(map(sum, maze.rows))))


def rooms(
    public: Sequence[Maze] = (), shapes: Sequence[Shape] = (), has_end: bool = True
) -> list[Maze]:
    empty = [Maze((bytes(side),) * side, (0, 0), (side - 1, side - 1)) for side in ROOM_SIDES]
    return _suited(empty, public, shapes, has_end)


def _suited(
    plain: list[Maze], public: Sequence[Maze], shapes: Sequence[Shape], has_end: bool
) -> list[Maze]:
    """Plain mazes, made over to suit the exercise."""
    if not public:
        return list(dict.fromkeys(plain))
    rules, dice = public[0].rules, Dice("furnish")
    needs_border = all(map(_has_border, public))
    mazes = []
    for maze, shape in zip(plain, cycle(shapes or [Shape("rooms", (1, 1))])):
        maze = replace(maze, rules=rules)
        if needs_border and not _has_border(maze):
            maze = with_border(maze)
        if rules.corners:
            height, width = maze.size
            end = (height - 1 - needs_border, width - 1 - needs_border)
            maze = replace(maze, start=(int(needs_border), int(needs_border)), end=end)
        mazes.append(furnish(maze, _with_few_goals(shape, maze.rules.goals, dice), dice))
    return _kept(filter(None, mazes), public, shapes, has_end)


def _shrunk(shapes: Sequence[Shape], public: Sequence[Maze]) -> Iterator[Maze]:
    """The exercise's own recipes, at the smallest sizes that it allows."""
    rules, dice = public[0].rules, Dice("shrunk")
    least = _fixed_size(public, shapes) or rules.min_size
    for _, (height, width), shape in zip(range(ENOUGH), cycle(SHRUNK_SIZES), _repeated(shapes)):
        margin = 2 * shape.border
        size = (max(height + margin, least[0]), max(width + margin, least[1]))
        small = replace(shape, size=_fixed_size(public, shapes) or size)
        if maze := generate(_with_few_goals(small, rules.goals, dice), dice, rules):
            yield maze


def _repeated(shapes: Sequence[Shape]) -> Iterator[Shape]:
    return (shape for shape in cycle(shapes) for _ in SHRUNK_SIZES)


def _with_few_goals(shape: Shape, most: int, dice: Dice) -> Shape:
    return replace(shape, goals=dice.pick(range(1, min(most, 3) + 1)))


# Promises


def _kept(
    mazes: Iterable[Maze], public: Sequence[Maze], shapes: Sequence[Shape], has_end: bool
) -> list[Maze]:
    if not has_end:
        mazes = (replace(maze, end=maze.start) for maze in mazes)
    promises = [
        promise
        for promise in (*_PROMISES, *(_END_PROMISES if has_end else ()))
        if all(map(promise, sorted(public, key=lambda maze: maze.area)))
    ]
    least = _fixed_size(public, shapes) or public[0].rules.min_size
    most = [max(sides) for sides in zip(*(maze.size for maze in public))]
    return [
        maze
        for maze in dict.fromkeys(mazes)
        if all(low <= side <= high for low, side, high in zip(least, maze.size, most))
        and all(promise(maze) for promise in promises)
    ]


def _fixed_size(public: Sequence[Maze], shapes: Sequence[Shape]) -> tuple[int, int] | None:
    sizes = {maze.size for maze in public} | {shape.size for shape in shapes}
    return public[0].size if len(sizes) == 1 and public[0].area <= MAX_FIXED_AREA else None


def _has_border(maze: Maze) -> bool:
    rows = maze.rows
    return all(rows[0]) and all(rows[-1]) and all(row[0] and row[-1] for row in rows)


def _has_no_loop(maze: Maze) -> bool:
    reached = flood(maze.rows, maze.start, maze.rules)
    return sum(len(maze.successors(cell)) for cell in reached) <= 2 * (len(reached) - 1)


def _is_all_in_reach(maze: Maze) -> bool:
    open_cells = sum(row.count(OPEN) for row in maze.rows)
    return len(flood(maze.rows, maze.start, maze.rules)) >= open_cells


_PROMISES: tuple[Promise, ...] = (
    _has_border,
    _has_no_loop,
    _is_all_in_reach,
    lambda maze: maze.size[0] == maze.size[1],
    lambda maze: min(maze.size) > 1,
    lambda maze: maze.is_open(maze.start),
    lambda maze: maze.start == (0, 0),
    lambda maze: maze.start == (1, 1),
)
_END_PROMISES: tuple[Promise, ...] = (
    lambda maze: maze.is_open(maze.end),
    lambda maze: maze.start != maze.end,
    lambda maze: maze.end in flood(maze.rows, maze.start, maze.rules),
    lambda maze: maze.end == (maze.size[0] - 1, maze.size[1] - 1),
    lambda maze: maze.end == (maze.size[0] - 2, maze.size[1] - 2),
)


def _medium() -> list[Maze]:
    """Not tiny: only these tell a size that is hard-coded from one that is never checked."""
    dice = Dice("medium")
    mazes = (generate(Shape("perfect", (side, side)), dice) for side in (7, 13, 13))
    return [maze for maze in mazes if maze]
