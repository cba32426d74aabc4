"""Read a maze from a file, in any of the forms in docs/maze-files.md."""

import re
import stat
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from grader.errors import InputError
from grader.mazes.maze import MAX_SIDE, OPEN, PLAIN, WALL, Cell, Maze, Rules, is_inside
from grader.mazes.syntax import Flaw, Row, Size, excerpt, is_drawn, parse

MAX_FILE_BYTES = 64 * 2**20  # The largest maze fits as indented JSON, one cell a line.

_START_MARKS, _END_MARKS = "SsAa", "EeFfBb"


def read_maze(
    path: Path,
    start: Cell | None = None,
    end: Cell | None = None,
    rules: Rules = PLAIN,
    has_end: bool = True,
) -> Maze:
    """The ends default to the file's marks, else to the top left and the bottom right."""
    return parse_maze(_read_text(path), str(path), start, end, rules, has_end)


def parse_maze(
    text: str,
    origin: str,
    start: Cell | None = None,
    end: Cell | None = None,
    rules: Rules = PLAIN,
    has_end: bool = True,
) -> Maze:
    """`origin` says, in errors, where the text came from."""
    try:
        rows, size = parse(text, rules)
        if not rows:
            raise InputError(
                f"{origin}: there is no maze in it. Write rows of 0 (open) and 1 (wall)."
            )
        _check_limits(rows)
        grid = _to_grid(rows, rules)
        _check_shape(rows, size, rules)
        starts = _marked(rows, _START_MARKS, rules, 1, "start")
        ends = [end] if end else _marked(rows, _END_MARKS, rules, rules.goals, "end", has_end)
        ends = ends or [(len(grid) - 1, len(grid[0]) - 1)]
        maze = Maze(
            rows=grid,
            start=start or next(iter(starts), (0, 0)),
            end=ends[0],
            goals=tuple(ends) if rules.goals > 1 else (),
            costs=_costs(rows, rules),
            symbols=tuple(_find(rows, rules.symbols)),
            rules=rules,
        )
        _check_inside(origin, maze)
        _check_start_is_open(rows, maze)
    except Flaw as flaw:
        raise InputError(f"{origin}, {flaw}") from None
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


def _to_grid(rows: list[Row], rules: Rules) -> tuple[bytes, ...]:
    if rules.costs:
        least, most = rules.costs
        walls, floors = "#", "".join(map(str, range(least, most + 1)))
        legend = f"'#' for a wall, {least} to {most} for the cost of an open cell"
    elif is_drawn(rows, rules):
        walls, floors, legend = "#", ". ", "'#' for a wall, '.' or a space for an open cell"
    else:
        walls, floors, legend = "1", "0", "0 for an open cell, 1 for a wall"
    legend += f", this exercise's symbols ({rules.symbols})" if rules.symbols else ""
    floors += rules.symbols + _START_MARKS + _END_MARKS
    without_known = str.maketrans("", "", walls + floors)
    for line, text in rows:
        if unknown := text.translate(without_known):
            raise Flaw(
                line,
                f"unknown symbol {excerpt(unknown[0])} in cell {text.index(unknown[0]) + 1}. "
                f"Use {legend}, S for the start and E for the end; delete lines that are not rows.",
            )
    values = bytes(WALL if chr(byte) == walls else OPEN for byte in range(256))
    return tuple(row.text.encode().translate(values) for row in rows)


def _costs(rows: list[Row], rules: Rules) -> tuple[bytes, ...]:
    """A cell with a mark or a symbol costs the least."""
    if not rules.costs:
        return ()
    values = bytes(int(chr(b)) if chr(b) in "123456789" else rules.costs[0] for b in range(256))
    return tuple(row.text.encode().translate(values) for row in rows)


def _check_shape(rows: list[Row], size: Size | None, rules: Rules) -> None:
    [(width, _)] = Counter(len(row.text) for row in rows).most_common(1)
    for line, text in rows:
        if len(text) != width:
            usual = next(row.line for row in rows if len(row.text) == width)
            advice = " Editors drop trailing spaces: draw open cells as '.'."
            advice = advice if is_drawn(rows, rules) else ""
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


def _find(rows: list[Row], symbols: str) -> Iterator[tuple[Cell, str]]:
    for index, row in enumerate(rows if symbols else ()):
        for found in re.finditer(f"[{re.escape(symbols)}]", row.text):
            yield (index, found.start()), found[0]


def _marked(
    rows: list[Row], marks: str, rules: Rules, most: int, name: str, is_used: bool = True
) -> list[Cell]:
    """A letter that is one of the exercise's own symbols marks nothing."""
    marks = "".join(mark for mark in marks if mark not in rules.symbols)
    cells = [cell for cell, _ in islice(_find(rows, marks), most + 1)]
    if len(cells) > most and is_used:
        first, last = rows[cells[0][0]].line, rows[cells[-1][0]].line
        if most == 1:
            raise Flaw(last, f"a second {name}; the first is on line {first}. Keep only one.")
        raise Flaw(last, f"more than {most} goals. Remove some, or raise `goals` under [maze].")
    return cells


def _check_inside(origin: str, maze: Maze) -> None:
    for name, cell in ("start", maze.start), ("end", maze.end):
        if not is_inside(maze.rows, cell):
            height, width = len(maze.rows), len(maze.rows[0])
            raise InputError(
                f"{origin}: the {name} {cell} is outside the {height}x{width} maze. "
                f"Give --{name} R,C from 0,0 to {height - 1},{width - 1}, "
                f"or mark {name[0].upper()} in the file."
            )


def _check_start_is_open(rows: list[Row], maze: Maze) -> None:
    start = maze.start
    line, text = rows[start[0]]
    if not maze.is_open(start) and not maze.rules.blocked_start:
        meaning = " (1 means wall here, and 0 open)" if text[start[1]] == "1" else ""
        raise Flaw(
            line,
            f"the start {start} is a wall{meaning}. Mark an open cell S, or give --start R,C.",
        )
