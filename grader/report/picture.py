"""A maze with an answer laid over it, as tiles. The terminal and the page both draw from these."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from grader.course.bank import Case
from grader.judge.answer import show
from grader.judge.checks import is_cells
from grader.mazes.maze import OPEN, Cell, Grid, is_inside
from grader.result import Example
from grader.text import count
from grader.worker.answers import FOREIGN

LONGEST_VALUE = 8  # characters in a cell
JUMP, STOP = "*", "o"
ARROWS = {(-1, 0): "^", (0, 1): ">", (1, 0): "v", (0, -1): "<"}
DIAGONALS = {(-1, 1): "^>", (1, 1): "v>", (1, -1): "<v", (-1, -1): "<^"}
# "looked" is where a crash tried to read; "missed" is the first cell that a search did not find.
Mistake = Literal["", "first", "later", "looked", "missed"]
FRAMED = ("first", "looked", "missed")


class Tile(NamedTuple):
    ground: Literal["open", "wall", "outside"]
    end: str = ""  # "S" at the start, "E" at a goal, or both
    value: str = ""  # what a grid answer holds here
    moves: tuple[str, ...] = ()  # how a path leaves it: arrows, JUMP, or only STOP
    cost: str = ""
    symbol: str = ""  # one of the course's own, such as a key or a door
    is_expanded: bool = False
    mistake: Mistake = ""


class Scene(NamedTuple):
    maze: Grid
    start: Cell
    goals: Collection[Cell]
    rows: range  # the part that is drawn, which may reach one cell past an edge
    cols: range
    costs: Grid | None
    symbols: Mapping[str, str]
    marks: Mapping[Cell, str]

    @property
    def is_cropped(self) -> bool:
        sides = ((self.rows, len(self.maze)), (self.cols, len(self.maze[0])))
        return any(part.start > 0 or part.stop < size for part, size in sides)

    @property
    def size(self) -> str:
        return f"{len(self.maze)}x{len(self.maze[0])}"

    def nearest(self, cell: Cell) -> Cell:
        """A cell that is off the maze, however far, is drawn just past the edge."""
        return max(-1, min(cell[0], len(self.maze))), max(-1, min(cell[1], len(self.maze[0])))

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.cols


class Picture(NamedTuple):
    title: str
    scene: Scene
    tiles: dict[Cell, Tile]
    path: list[Cell]
    expanded: Collection[Cell]


def frame(
    maze: Grid,
    start: Cell,
    end: Cell | None,
    focus: Cell | None,
    most: Cell,
    goals: Collection[Cell] = (),
    costs: Grid | None = None,
    symbols: Mapping[str, str] | None = None,
    marks: Iterable[tuple[Cell, str]] = (),
    strays: Sequence[Cell] = (),
) -> Scene:
    """At most `most` rows and columns round the focus, with room for strays off the maze."""

    def span(axis: int, size: int) -> range:
        places = [cell[axis] for cell in (centre, *strays)]
        low = -1 if min(places) < 0 else 0
        high = size + 1 if max(places) >= size else size
        first = max(low, min(centre[axis] - most[axis] // 2, high - most[axis]))
        return range(first, min(high, first + most[axis]))

    centre = focus or start
    rows, cols = span(0, len(maze)), span(1, len(maze[0]))
    ends = {*goals, end} if end else {*goals}
    return Scene(maze, start, ends, rows, cols, costs, symbols or {}, dict(marks))


def picture_of(case: Case, kind: str, most: Cell) -> Picture:
    """A maze, with the reference's answer."""
    maze = case.maze
    end = maze.end if case.takes_end else None
    costs = maze.cost_rows() if maze.costs else None
    symbols = maze.rules.signs.by_kind if maze.rules.signs else None
    scene = frame(maze.rows, maze.start, end, None, most, maze.goals, costs, symbols, maze.symbols)
    return draw("", scene, kind, case.expected)


def compare(example: Example, most: Cell) -> list[Picture]:
    """What was expected, and beside it what was returned, as far as they can be drawn."""
    maze, kind = example.maze, example.answer_kind
    if not maze:
        return []
    scene = frame(
        maze,
        example.start,
        example.end,
        focus_of(example),
        most,
        example.goals,
        example.costs,
        example.symbols,
        example.marks,
        strays=[cell for cell in path_in(kind, example.got) if not is_inside(maze, cell)],
    )

    def is_drawn(answer: Any, expanded: Sequence[Cell]) -> bool:
        return bool(expanded or path_in(kind, answer) or grid_in(kind, answer, maze))

    pictures = []
    if example.is_expected_known and is_drawn(example.expected, example.needed):
        title = _title("Expected", example.needed)
        pictures.append(draw(title, scene, kind, example.expected, example.needed))
    if is_drawn(example.got, example.asked):
        title = _title("Returned", example.asked)
        expected = example.expected if example.is_expected_known else _untouched(example)
        returned = draw(title, scene, kind, example.got, example.asked, expected)
        _mark_mistakes(returned, example)
        pictures = [returned] if example.verdict == "passed" else [*pictures, returned]
    pictures = pictures or [draw("Maze", scene, kind, None)]
    if example.wrong_cell and example.verdict == "crashed":
        _mark(pictures[-1], example.wrong_cell, "looked")
    elif example.wrong_cell and not example.got:
        _mark(pictures[-1], example.wrong_cell, "missed")
    return pictures


def _untouched(example: Example) -> list[list[object]]:
    """Stands in for an unknown answer, so that a wall shows any value that was put in it."""
    signs = example.symbols.get("open", 0), example.symbols.get("wall", 0)
    return [[signs[cell] for cell in row] for row in example.maze]


def _title(side: str, expanded: Sequence[Cell]) -> str:
    return f"{side}: {count(len(expanded), 'cell')} expanded" if expanded else side


def focus_of(example: Example) -> Cell | None:
    """The first mistake, or else where the two paths part."""
    if example.wrong_cell:
        return example.wrong_cell
    if wrong := wrong_cells(example, range(len(example.maze)), range(len(example.maze[0]))):
        return wrong[0]
    expected, got = (path_in(example.answer_kind, each) for each in (example.expected, example.got))
    return got[min(wrong_step(example), len(got) - 1)] if got and got != expected else None


def wrong_step(example: Example) -> int:
    """Of an answer that is a list: where it first goes wrong."""
    if example.wrong_step is not None:
        return example.wrong_step
    return first_difference(example.expected, example.got)


def first_difference(ours: Any, theirs: Any) -> int:
    if not (isinstance(ours, list) and isinstance(theirs, list)):
        return 0
    differences = (index for index, pair in enumerate(zip(ours, theirs)) if differ(*pair))
    return next(differences, min(len(ours), len(theirs)))


def differ(ours: Any, theirs: Any) -> bool:
    """True is not 1."""
    return type(ours) is not type(theirs) or bool(ours != theirs)


def path_in(kind: str, answer: Any) -> list[Cell]:
    return [(row, col) for row, col in answer] if kind == "path" and is_cells(answer) else []


def grid_in(kind: str, answer: Any, maze: Grid) -> Sequence[Sequence[Any]]:
    """Rows in the maze's shape: the answer itself, or a part of it beside a returned value."""
    if kind == "path" or not isinstance(answer, list | dict):
        return []
    shape = [len(row) for row in maze]
    for part in (answer, *(answer.values() if isinstance(answer, dict) else answer[:2])):
        is_rows = isinstance(part, list) and all(isinstance(row, list | str) for row in part)
        if is_rows and [len(row) for row in part] == shape:
            return list(part)
    return []


def wrong_cells(example: Example, rows: range, cols: range) -> list[Cell]:
    """Of a grid answer, within those rows and columns."""
    answers = (example.expected, example.got)
    expected, got = (grid_in(example.answer_kind, each, example.maze) for each in answers)
    if not (expected and got) or example.verdict == "passed":
        return []
    cells = ((row, col) for row in rows for col in cols if is_inside(got, (row, col)))
    return [(row, col) for row, col in cells if differ(expected[row][col], got[row][col])]


def _mark_mistakes(picture: Picture, example: Example) -> None:
    for cell in wrong_cells(example, picture.scene.rows, picture.scene.cols):
        _mark(picture, cell, "later")
    if example.wrong_cell:
        _mark(picture, example.wrong_cell, "first")


def _mark(picture: Picture, cell: Cell, mistake: Mistake) -> None:
    place = picture.scene.nearest(cell)
    picture.tiles[place] = picture.tiles[place]._replace(mistake=mistake)


def draw(
    title: str,
    scene: Scene,
    kind: str,
    answer: Any,
    expanded: Sequence[Cell] = (),
    expected: Any = None,
) -> Picture:
    """A wall, or the start's 0, shows its value only if that is not what was `expected`."""
    path, searched = path_in(kind, answer), set(expanded)
    moves = _moves(scene, path)
    grid, right = (grid_in(kind, each, scene.maze) for each in (answer, expected))

    def tile(cell: Cell) -> Tile:
        row, col = cell
        if not is_inside(scene.maze, cell):
            return Tile("outside", moves=moves.get(cell, ()))
        is_open = scene.maze[row][col] == OPEN
        end = "S" * (cell == scene.start) + "E" * (cell in scene.goals)
        value = ""
        if grid:
            held = grid[row][col]
            is_wrong = bool(right) and differ(held, right[row][col])
            is_plain = not is_open or held in scene.symbols.values() or (end and held == 0)
            value = _brief(held) if is_wrong or not is_plain else ""
        cost = str(scene.costs[row][col]) if scene.costs and is_open and not grid else ""
        exits, symbol = moves.get(cell, ()), scene.marks.get(cell, "")
        return Tile(
            "open" if is_open else "wall", end, value, exits, cost, symbol, cell in searched
        )

    tiles = {(row, col): tile((row, col)) for row in scene.rows for col in scene.cols}
    return Picture(title, scene, tiles, path, searched)


def _brief(value: Any) -> str:
    text = show(value, 40)
    if len(text) <= LONGEST_VALUE:
        return text
    if isinstance(value, int | float) and abs(value) < 1e99:
        return f"{value:.2g}".replace("e+", "e")  # sys.maxsize is a common stand-in for infinity
    is_foreign = isinstance(value, dict) and FOREIGN in value
    return "object" if is_foreign else f"{text[: LONGEST_VALUE - 2]}.."


def _moves(scene: Scene, path: list[Cell]) -> dict[Cell, tuple[str, ...]]:
    moves: dict[Cell, tuple[str, ...]] = {}
    steps = ARROWS | DIAGONALS
    for cell, after in pairwise(path):
        place = scene.nearest(cell)
        if cell != after and scene.shows(place):
            move = steps.get((after[0] - cell[0], after[1] - cell[1]), JUMP)
            moves[place] = tuple(dict.fromkeys([*moves.get(place, ()), move]))
    if path:
        moves.setdefault(scene.nearest(path[-1]), (STOP,))
    return moves


def labels(pictures: Sequence[Picture], axis: int) -> list[str]:
    """The numbers of the rows (axis 0) or columns. Past the edge, ".." stands for further off."""
    scene = pictures[0].scene
    cells = (cell for picture in pictures for cell in picture.path)
    far = {scene.nearest(cell)[axis] for cell in cells if scene.nearest(cell)[axis] != cell[axis]}
    return [".." if index in far else str(index) for index in (scene.rows, scene.cols)[axis]]


def legend(pictures: Sequence[Picture]) -> dict[str, str]:
    """What is drawn, and nothing else: a name for each kind of mark, with its meaning."""
    scene, last = pictures[0].scene, pictures[-1]
    tiles = {tile for picture in pictures for tile in picture.tiles.values()}
    moves = {move for tile in tiles for move in tile.moves}
    bare = [tile for tile in tiles if tile.ground != "outside" and not tile.end]
    strays = [cell for cell in last.path if not is_inside(scene.maze, cell)]
    stray = next((cell for cell in strays if scene.shows(scene.nearest(cell))), None)
    looked = [tile.ground for tile in tiles if tile.mistake == "looked"]
    marks = [
        ("start", "start", any("S" in tile.end for tile in tiles)),
        ("end", "goal" if len(scene.goals) > 1 else "end", any("E" in tile.end for tile in tiles)),
        ("wall", "wall", any(tile.ground == "wall" for tile in tiles)),
        ("cost", "cost to enter", any(tile.cost for tile in tiles)),
        ("expanded", "expanded", any(tile.is_expanded for tile in tiles)),
        ("diagonal", "diagonal move", not moves.isdisjoint(DIAGONALS.values())),
        ("twice", "left more than once", any(len(tile.moves) > 1 for tile in tiles)),
        ("jump", "jumps", JUMP in moves),
        ("stop", "path stops", any(STOP in tile.moves for tile in bare)),
        ("outside", f"{show([stray and list(stray)], 32, True)[1:-1]} is off the maze", stray),
        ("first", "first mistake", any(tile.mistake == "first" for tile in tiles)),
        ("looked", "your code looked here" + ", off the maze" * ("outside" in looked), looked),
        ("missed", "not found from here on", any(tile.mistake == "missed" for tile in tiles)),
        ("later", "wrong", any(tile.mistake == "later" for tile in tiles)),
    ]
    return {name: meaning for name, meaning, is_drawn in marks if is_drawn}
