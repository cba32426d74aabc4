"""Read a maze from a file, in any of the forms in docs/maze-files.md."""

import stat
from collections import Counter
from pathlib import Path

from grader.errors import InputError
from grader.mazes.maze import MAX_SIDE, OPEN, WALL, Cell, Maze, is_inside
from grader.mazes.syntax import Flaw, Row, Size, excerpt, is_drawn, parse

MAX_FILE_BYTES = 64 * 2**20  # The largest maze fits as indented JSON, one cell a line.

_START_MARKS, _END_MARKS = "SsAa", "EeFfBb"
_CELL_VALUES = bytes(WALL if byte in b"1#" else OPEN for byte in range(256))


def read_maze(path: Path, start: Cell | None = None, end: Cell | None = None) -> Maze:
    """The ends default to the file's marks, else to the top left and the bottom right."""
    try:
        rows, size = parse(_read_text(path))
        if not rows:
            raise InputError(
                f"{path}: there is no maze in it. Write rows of 0 (open) and 1 (wall)."
            )
        _check_limits(rows)
        grid = _to_grid(rows)
        _check_shape(rows, size)
        marked_start = _find_mark(rows, _START_MARKS, "start")
        marked_end = _find_mark(rows, _END_MARKS, "end")
        corner = len(grid) - 1, len(grid[0]) - 1
        maze = Maze(grid, start or marked_start or (0, 0), end or marked_end or corner)
        _check_inside(path, maze)
        _check_start_is_open(rows, maze.start)
    except Flaw as flaw:
        raise InputError(f"{path}, {flaw}") from None
    return maze


def _read_text(path: Path) -> str:
    try:
        status = path.stat()
        # Asked before opening: a pipe may block for ever, and a device may never end.
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
            raise InputError(f"{path}: this is {kind}. Give the path of a maze file.")
        if status.st_size > MAX_FILE_BYTES:
            raise InputError(
                f"{path}: the file is over the limit of {MAX_FILE_BYTES >> 20} MiB. "
                f"Give a maze of at most {MAX_SIDE:,}x{MAX_SIDE:,} cells."
            )
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a readable file.") from None
    if "\0" in text:
        raise InputError(f"{path}: this is not UTF-8 text. Save the maze as plain text in UTF-8.")
    return text


def _check_limits(rows: list[Row]) -> None:
    if len(rows) > MAX_SIDE:
        raise Flaw(rows[MAX_SIDE].line, f"too many rows. A maze has at most {MAX_SIDE:,}.")
    for line, text in rows:
        if not text:
            raise Flaw(line, "this row has no cells. Fill it in or delete it.")
        if len(text) > MAX_SIDE:
            raise Flaw(line, f"too many cells. A row has at most {MAX_SIDE:,}.")


def _to_grid(rows: list[Row]) -> tuple[bytes, ...]:
    symbols, legend = (
        ("#. ", "'#' for a wall, '.' or a space for an open cell")
        if is_drawn(rows)
        else ("01", "0 for an open cell, 1 for a wall")
    )
    without_known = str.maketrans("", "", symbols + _START_MARKS + _END_MARKS)
    for line, text in rows:
        if unknown := text.translate(without_known):
            raise Flaw(
                line,
                f"unknown symbol {excerpt(unknown[0])} in cell {text.index(unknown[0]) + 1}. "
                f"Use {legend}, S for the start and E for the end; delete lines that are not rows.",
            )
    return tuple(row.text.encode().translate(_CELL_VALUES) for row in rows)


def _check_shape(rows: list[Row], size: Size | None) -> None:
    [(width, _)] = Counter(len(row.text) for row in rows).most_common(1)
    for line, text in rows:
        if len(text) != width:
            usual = next(row.line for row in rows if len(row.text) == width)
            advice = " Editors drop trailing spaces: draw open cells as '.'." * is_drawn(rows)
            raise Flaw(
                line,
                f"this row is {len(text)} wide, but the row on line {usual} is {width} wide. "
                f"Give every row the same number of cells.{advice}",
            )
    if size and (size.rows, size.cols) != (len(rows), width):
        raise Flaw(
            size.line,
            f"the header says {size.rows}x{size.cols} (rows, then columns), "
            f"but the maze is {len(rows)}x{width}. Correct the header or the rows.",
        )


def _find_mark(rows: list[Row], marks: str, name: str) -> Cell | None:
    found: Cell | None = None
    for index, (line, text) in enumerate(rows):
        for mark in marks:
            if mark not in text:
                continue
            if found or text.count(mark) > 1:
                first = rows[found[0]].line if found else line
                raise Flaw(line, f"a second {name}; the first is on line {first}. Keep only one.")
            found = index, text.index(mark)
    return found


def _check_inside(path: Path, maze: Maze) -> None:
    for name, cell in ("start", maze.start), ("end", maze.end):
        if not is_inside(maze.rows, cell):
            height, width = len(maze.rows), len(maze.rows[0])
            raise InputError(
                f"{path}: the {name} {cell} is outside the {height}x{width} maze. "
                f"Give --{name} R,C from 0,0 to {height - 1},{width - 1}, "
                f"or mark {name[0].upper()} in the file."
            )


def _check_start_is_open(rows: list[Row], start: Cell) -> None:
    line, text = rows[start[0]]
    if (symbol := text[start[1]]) in "1#":
        meaning = " (1 means wall here, and 0 open)" if symbol == "1" else ""
        raise Flaw(
            line,
            f"the start {start} is a wall{meaning}. Mark an open cell S, or give --start R,C.",
        )
