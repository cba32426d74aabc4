"""A maze with an answer laid over it, as tiles. The terminal and the page both draw from these."""

from typing import Any, Literal, NamedTuple

from grader.judge.answer import show
from grader.judge.checks import is_cells, is_rows
from grader.mazes.maze import MOVES, OPEN, Cell, Grid, is_inside
from grader.result import Example

Role = Literal["wall", "open", "outside", "path", "start", "end", "number"]
ARROWS = dict(zip(MOVES, "^>v<"))


class Tile(NamedTuple):
    text: str
    role: Role
    is_wrong: bool = False
    heat: float = 0  # of a number: its share of the largest


class Scene(NamedTuple):
    maze: Grid
    start: Cell
    end: Cell | None
    rows: range  # the part that is drawn
    cols: range

    @property
    def is_cropped(self) -> bool:
        return len(self.rows) < len(self.maze) or len(self.cols) < len(self.maze[0])

    @property
    def caption(self) -> str:
        size = f"{len(self.maze)}x{len(self.maze[0])}"
        return f"Part of a {size} maze." if self.is_cropped else ""


class Picture(NamedTuple):
    title: str
    scene: Scene
    tiles: list[list[Tile]]
    path: list[Cell]


def frame(maze: Grid, start: Cell, end: Cell | None, focus: Cell | None, most: Cell) -> Scene:
    """At most `most` rows and columns around the focus, which may be just off the maze."""

    def span(size: int, centre: int, most: int) -> range:
        low, high = (min(0, centre), max(size, centre + 1)) if -1 <= centre <= size else (0, size)
        first = max(low, min(centre - most // 2, high - most))
        return range(first, min(high, first + most))

    row, col = focus or start
    return Scene(maze, start, end, span(len(maze), row, most[0]), span(len(maze[0]), col, most[1]))


def compare(example: Example, most: Cell) -> list[Picture]:
    """What was expected, and beside it what was returned, if that can be drawn."""
    focus = example.wrong_cell or _parting(example)
    scene = frame(example.maze, example.start, example.end, focus, most)
    kind = example.answer_kind
    title = "Expected" if can_draw(kind, example.expected, example.maze) else "Maze"
    pictures = [draw(title, scene, kind, example.expected)]
    if example.verdict != "passed" and can_draw(kind, example.got, example.maze):
        pictures.append(draw("Returned", scene, kind, example.got, example.wrong_cell))
    return pictures


def _parting(example: Example) -> Cell | None:
    """Where two paths first go different ways."""
    paths = (example.expected, example.got)
    if example.answer_kind == "path" and all(
        can_draw("path", each, example.maze) for each in paths
    ):
        return next(((ours[0], ours[1]) for ours, theirs in zip(*paths) if ours != theirs), None)
    return None


def can_draw(kind: str, answer: Any, maze: Grid) -> bool:
    if kind == "path":
        return bool(answer) and is_cells(answer)
    return kind == "grid" and is_rows(answer) and [*map(len, answer)] == [*map(len, maze)]


def draw(title: str, scene: Scene, kind: str, answer: Any, wrong: Cell | None = None) -> Picture:
    path: list[Cell] = []
    marks: dict[Cell, Tile] = {}
    if can_draw(kind, answer, scene.maze):
        path = [(row, col) for row, col in answer] if kind == "path" else []
        marks = _path_marks(scene, path) if path else _number_marks(scene, answer)
    if scene.end and (scene.end not in marks or path):
        is_wall = scene.maze[scene.end[0]][scene.end[1]] != OPEN
        marks[scene.end] = Tile("#E" if is_wall else "E", "end")
    if scene.start not in marks or path:
        marks[scene.start] = Tile("SE" if scene.start == scene.end else "S", "start")
    tiles = [
        [_tile(scene.maze, (row, col), marks, wrong) for col in scene.cols] for row in scene.rows
    ]
    return Picture(title, scene, tiles, path)


def _tile(maze: Grid, cell: Cell, marks: dict[Cell, Tile], wrong: Cell | None) -> Tile:
    tile = marks.get(cell)
    if not is_inside(maze, cell):
        tile = Tile("?" if tile else "", "outside")
    elif maze[cell[0]][cell[1]] != OPEN and (tile is None or tile.role == "path"):
        tile = Tile("#", "wall")
    return (tile or Tile(".", "open"))._replace(is_wrong=cell == wrong)


def _path_marks(scene: Scene, path: list[Cell]) -> dict[Cell, Tile]:
    return {
        cell: Tile(ARROWS.get((after[0] - cell[0], after[1] - cell[1]), "o"), "path")
        for cell, after in zip(path, [*path[1:], path[-1]])
        if cell[0] in scene.rows and cell[1] in scene.cols
    }


def _number_marks(scene: Scene, matrix: list[list[Any]]) -> dict[Cell, Tile]:
    values = {(row, col): matrix[row][col] for row in scene.rows for col in scene.cols}
    largest = max([1, *(value for value in values.values() if type(value) is int)])
    marks = {}
    for (row, col), value in values.items():
        is_zero = type(value) is int and value == 0
        if not is_zero or (scene.maze[row][col] == OPEN and (row, col) != scene.start):
            text = show(value, 8)
            heat = max(0, value) / largest if type(value) is int else 0
            marks[row, col] = Tile(text if len(text) < 8 else "?", "number", heat=heat)
    return marks
