"""Pictures for a page. A cell is 10 units wide, and coordinates are the maze's own. Like marks
share one element, which keeps a page small and quick to write."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from grader.mazes.maze import Cell

from .picture import STOP, Picture, Scene, Tile, labels

MOST_IN_OVERVIEW = 8000  # cells; beyond that, one is under two pixels on a phone


def close_up(picture: Picture, beside: Sequence[Picture]) -> str:
    scene, tiles = picture.scene, picture.tiles
    left, top = scene.cols[0] * 10, scene.rows[0] * 10
    width, height = len(scene.cols) * 10, len(scene.rows) * 10
    parts = [
        _squares("cell", (cell for cell, tile in tiles.items() if tile.ground == "open")),
        *_shades(picture, beside[0]),
        _squares("expanded", (cell for cell, tile in tiles.items() if tile.is_expanded)),
        _squares("wall", (cell for cell, tile in tiles.items() if tile.ground == "wall")),
        _squares("outside", (c for c, t in tiles.items() if t.ground == "outside" and t.moves)),
        *_route(scene, picture.path),
        *(_face(cell, tile) for cell, tile in tiles.items()),
        _squares("later", (cell for cell, tile in tiles.items() if tile.mistake == "later"), 0.7),
        _squares("wrong", (cell for cell, tile in tiles.items() if tile.mistake == "first"), 0.5),
    ]
    numbers = [
        *(_text(col * 10 + 5, top - 3.2, text) for col, text in zip(scene.cols, labels(beside, 1))),
        *(_text(left - 4, row * 10 + 5, text) for row, text in zip(scene.rows, labels(beside, 0))),
    ]
    zoom = 6 if max(width, height) <= 40 else 4.4 if max(width, height) <= 90 else 3.4
    return (
        f'<svg class="maze" role="img" aria-label="{picture.title}, on a {scene.size} maze" '
        f'style="width:{(width + 9) * zoom / 16:.1f}em" '
        f'viewBox="{left - 8} {top - 7} {width + 9} {height + 8}">'
        f'<g class="label">{"".join(numbers)}</g>'
        # An inner drawing cuts off the steps that leave the part that is shown.
        f'<svg x="{left}" y="{top}" width="{width}" height="{height}" '
        f'viewBox="{left} {top} {width} {height}">{"".join(parts)}</svg></svg>'
    )


def overview(picture: Picture, wrong: Iterable[Cell]) -> str:
    """The whole of a large maze, with a box round the part that the close-up shows."""
    scene = picture.scene
    width, height = len(scene.maze[0]), len(scene.maze)
    walls = "".join(
        f"M{run.start()} {row}.5h{len(run[0])}"
        for row, cells in enumerate(scene.maze)
        for run in re.finditer(b"\1+", bytes(cells))
    )
    route = " ".join(f"{col} {row}" for row, col in map(scene.nearest, picture.path))
    radius = max(width, height) / 60
    ends = "".join(
        f'<circle cx="{col}" cy="{row}" r="{radius:.1f}"/>'
        for row, col in (scene.start, *sorted(scene.goals))
    )

    def dots(name: str, cells: Iterable[Cell]) -> str:
        return _path(name, "".join(f"M{col} {row}.5h1" for row, col in cells))

    return (
        f'<svg class="overview" role="img" aria-label="{picture.title}, on the whole maze" '
        f'viewBox="-1 -1 {width + 2} {height + 2}">{_path("walls", walls)}'
        f"{dots('searched', sorted(picture.expanded))}{dots('faults', wrong)}"
        f'<g transform="translate(.5 .5)"><polyline points="{route}"/>{ends}</g>'
        f'<rect x="{scene.cols[0]}" y="{scene.rows[0]}" width="{len(scene.cols)}" '
        f'height="{len(scene.rows)}"/></svg>'
    )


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
        size = min(4.4, 13.5 / len(tile.value))
        return face + _text(x, y, tile.value, f'value{on_wall}" font-size="{size:.1f}')
    if tile.end:
        letter = _text(x, y, tile.end, "end" if len(tile.end) == 1 else "corner")
        return f'{face}<circle class="stop" cx="{x}" cy="{y}" r="3"/>{letter}'
    if tile.moves == (STOP,):
        return f'{face}<circle class="arrow" cx="{x}" cy="{y}" r="1.7"/>'
    return face


def _text(x: float, y: float, text: str, name: str = "") -> str:
    named = f' class="{name}"' if name else ""
    return f'<text{named} x="{x:g}" y="{y:g}">{escape(text)}</text>'


def _squares(name: str, cells: Iterable[Cell], inset: float = 0) -> str:
    side = 10 - 2 * inset
    outline = f"h{side:g}v{side:g}h-{side:g}z"
    return _path(
        name, "".join(f"M{c * 10 + inset:g} {r * 10 + inset:g}{outline}" for r, c in cells)
    )


def _path(name: str, outline: str) -> str:
    return f'<path class="{name}" d="{outline}"/>' if outline else ""
