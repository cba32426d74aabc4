"""Pictures for a page. A cell is 10 units wide, and coordinates are the maze's own. Like marks
share one element, which keeps a page small and quick to write."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby, pairwise

from grader.mazes.maze import Cell, is_inside
from grader.text import printable

from .picture import FRAMED, STOP, Picture, Scene, Tile, labels

OVERVIEW_SIDE = 90  # dots; more would be a blur on a phone, and make the page large


def close_up(picture: Picture, beside: Sequence[Picture]) -> str:
    scene, tiles = picture.scene, picture.tiles
    left, top = scene.cols[0] * 10, scene.rows[0] * 10
    width, height = len(scene.cols) * 10, len(scene.rows) * 10
    parts = [
        _squares("cell", (cell for cell, tile in tiles.items() if tile.ground == "open")),
        *_shades(picture, beside[0]),
        _squares("expanded", (cell for cell, tile in tiles.items() if tile.is_expanded)),
        _squares("wall", (cell for cell, tile in tiles.items() if tile.ground == "wall")),
        _squares(
            "outside",
            (c for c, t in tiles.items() if t.ground == "outside" and (t.moves or t.mistake)),
        ),
        _path("edge", f"M0 0h{len(scene.maze[0]) * 10}v{len(scene.maze) * 10}H0z"),
        *_route(scene, picture.path),
        *(_face(cell, tile) for cell, tile in tiles.items()),
        _squares("later", (cell for cell, tile in tiles.items() if tile.mistake == "later"), 0.7),
        _squares("wrong", (cell for cell, tile in tiles.items() if tile.mistake in FRAMED), 0.5),
    ]
    numbers = [
        *(_text(col * 10 + 5, top - 3.2, text) for col, text in zip(scene.cols, labels(beside, 1))),
        *(_text(left - 4, row * 10 + 5, text) for row, text in zip(scene.rows, labels(beside, 0))),
    ]
    is_small = max(width, height) <= 40
    zoom = 6 if is_small else 4.4 if max(width, height) <= 90 else 3.4
    return (
        f'<svg class="maze{" small" * is_small}" role="img" '
        f'aria-label="{picture.title}, on a {scene.size} maze" '
        f'style="width:{(width + 9) * zoom / 16:.1f}em" '
        f'viewBox="{left - 8} {top - 7} {width + 9} {height + 8}">'
        f'<g class="label">{"".join(numbers)}</g>'
        # An inner drawing cuts off the steps that leave the part that is shown.
        f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
        f'viewBox="{left} {top} {width} {height}">{"".join(parts)}</svg></svg>'
    )


def overview(picture: Picture, wrong: Iterable[Cell]) -> str:
    """The whole of a large maze, with a box round the part that the close-up shows. Where a dot
    must stand for several cells, the walls are left out."""
    scene = picture.scene
    scale = -(-max(len(scene.maze), len(scene.maze[0])) // OVERVIEW_SIDE)
    width, height = -(-len(scene.maze[0]) // scale), -(-len(scene.maze) // scale)

    def shrunk(cells: Iterable[Cell]) -> list[Cell]:
        return [(row // scale, col // scale) for row, col in map(scene.nearest, cells)]

    def dots(name: str, cells: Iterable[Cell]) -> str:
        rows: dict[int, bytearray] = defaultdict(lambda: bytearray(width))
        for row, col in shrunk(cell for cell in cells if is_inside(scene.maze, cell)):
            rows[row][col] = 1
        return _runs(name, sorted(rows.items()))

    walls = _runs("walls", enumerate(scene.maze)) if scale == 1 else ""
    route = " ".join(f"{col} {row}" for (row, col), _ in groupby(shrunk(picture.path)))
    ends = "".join(
        f'<circle cx="{col}" cy="{row}" r="{max(width, height) / 60:.1f}"/>'
        for row, col in shrunk([scene.start, *sorted(scene.goals)])
    )
    return (
        f'<svg class="overview" role="img" aria-label="{picture.title}, on the whole maze" '
        f'viewBox="-1 -1 {width + 2} {height + 2}">'
        f'<rect class="floor" width="{width}" height="{height}"/>{walls}'
        f"{dots('searched', picture.expanded)}{dots('faults', wrong)}"
        f'<g transform="translate(.5 .5)"><polyline points="{route}"/>{ends}</g>'
        f'<rect transform="scale({1 / scale:g})" x="{scene.cols[0]}" y="{scene.rows[0]}" '
        f'width="{len(scene.cols)}" height="{len(scene.rows)}"/></svg>'
    )


def _runs(name: str, rows: Iterable[tuple[int, Sequence[int]]]) -> str:
    """A stroke along each run of ones."""
    found = ((row, run) for row, cells in rows for run in re.finditer(b"\1+", bytes(cells)))
    return _path(name, "".join(f"M{run.start()} {row}.5h{len(run[0])}" for row, run in found))


def _shades(picture: Picture, expected: Picture) -> list[str]:
    """The larger a distance, the darker its cell, on one scale in both pictures."""
    numbers, scale = (
        {cell: int(tile.value) for cell, tile in each.tiles.items() if tile.value.isdecimal()}
        for each in (picture, expected)
    )
    low, high = min(scale.values(), default=0), max(scale.values(), default=0)
    step = 0.32 / (high - low or 1)
    return [
        f'<path class="heat" opacity="{0.08 + min(0.32, (number - low) * step):.2f}" '
        f'd="M{col * 10} {row * 10}h10v10h-10z"/>'
        for (row, col), number in numbers.items()
        if number >= max(1, low)
    ]


def _route(scene: Scene, path: list[Cell]) -> list[str]:
    """Each step is a line with an arrowhead. A jump, or a step that is also made in reverse,
    bows to one side, so that nothing hides it."""
    lines: dict[str, list[str]] = {"route": [], "jump": [], "arrow": []}
    steps = dict.fromkeys(pairwise(path))
    for before, after in steps:
        ends = scene.nearest(before), scene.nearest(after)
        if ends[0] == ends[1] or not any(map(scene.shows, ends)):
            continue
        # As a complex number, a direction turns to its right when multiplied by 1j.
        first, last = (complex(col * 10 + 5, row * 10 + 5) for row, col in ends)
        ahead = (last - first) / abs(last - first)
        is_jump = max(abs(after[0] - before[0]), abs(after[1] - before[1])) > 1
        bow = ahead * 1j * (3.8 if is_jump else 1.7 if (after, before) in steps else 0)
        middle = (first + last) / 2 + bow
        line = f"Q{_points(middle + bow, last)}" if bow else f"L{_points(last)}"
        lines["jump" if is_jump else "route"].append(f"M{_points(first)}{line}")
        corners = (middle + 1.3 * ahead * corner for corner in (1, -1 + 1j, -1 - 1j))
        lines["arrow"].append(f"M{_points(*corners)}z")
    return [_path(name, "".join(parts)) for name, parts in lines.items()]


def _points(*points: complex) -> str:
    return " ".join(f"{round(point.real, 1):g} {round(point.imag, 1):g}" for point in points)


def _face(cell: Cell, tile: Tile) -> str:
    x, y = cell[1] * 10 + 5, cell[0] * 10 + 5
    on_wall = " on-wall" if tile.ground == "wall" else ""
    face = ""
    if note := tile.symbol + tile.cost:
        is_covered = tile.moves or tile.end or tile.value
        face += _text(x + 3.2, y - 3, note, "corner") if is_covered else _text(x, y, note)
    if tile.value:
        face += _text(x - 2.9, y - 2.8, tile.end, f"corner{on_wall}") if tile.end else ""
        size = min(4.4, 12.5 / len(tile.value))
        return face + _text(x, y, tile.value, f'value{on_wall}" font-size="{size:.1f}')
    if tile.end:
        letter = _text(x, y, tile.end, "end" if len(tile.end) == 1 else "corner")
        return f'{face}<circle class="stop" cx="{x}" cy="{y}" r="3"/>{letter}'
    if tile.moves == (STOP,):
        return f'{face}<circle class="arrow" cx="{x}" cy="{y}" r="1.7"/>'
    return face


def _text(x: float, y: float, text: str, name: str = "") -> str:
    named = f' class="{name}"' if name else ""
    return f'<text{named} x="{x:g}" y="{y:g}">{escape(printable(text))}</text>'


def _squares(name: str, cells: Iterable[Cell], inset: float = 0) -> str:
    side = 10 - 2 * inset
    outline = f"h{side:g}v{side:g}h-{side:g}z"
    return _path(
        name, "".join(f"M{c * 10 + inset:g} {r * 10 + inset:g}{outline}" for r, c in cells)
    )


def _path(name: str, outline: str) -> str:
    return f'<path class="{name}" d="{outline}"/>' if outline else ""
