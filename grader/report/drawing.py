"""Pictures for a terminal. Plain ASCII says it all; colour only repeats it."""

from collections.abc import Sequence
from itertools import zip_longest

from .picture import Picture, Tile

WIDTH = 76  # of 80 columns, less an indent
GAP = "    "
COLOURS = {"wall": "2", "path": "1;36", "start": "1;32", "end": "1;33", "open": "2"}
WRONG, BOLD, GOOD, BAD = "1;97;41", "1", "32", "31"


def paint(text: str, code: str | None, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text


def width(pictures: Sequence[Picture]) -> int:
    return sum(len(_lines(each, False, 2)[0]) + len(GAP) for each in pictures) - len(GAP)


def side_by_side(pictures: Sequence[Picture], colour: bool, padding: int = 2) -> list[str]:
    blocks = [_lines(picture, colour, padding) for picture in pictures]
    return [GAP.join(parts).rstrip() for parts in zip_longest(*blocks, fillvalue="")]


def legend(pictures: Sequence[Picture]) -> str:
    tiles = [tile for picture in pictures for row in picture.tiles for tile in row]
    texts = {tile.text for tile in tiles}
    meanings = {
        "S": "start",
        "E": "end",
        "SE": "start and end",
        "#": "wall",
        "#E": "end, in a wall",
    }
    parts = [f"{text} {meaning}" for text, meaning in meanings.items() if text in texts]
    if any(tile.role == "outside" and tile.text for tile in tiles):
        parts.append("? off the maze")
    if any(tile.is_wrong for tile in tiles):
        parts.append("[ ] first mistake")
    return "   ".join([*parts, pictures[0].scene.caption]).strip()


def _lines(picture: Picture, colour: bool, padding: int) -> list[str]:
    """All of one visible width. With a padding of 1, a wide maze gets no column numbers."""
    scene = picture.scene
    labels = [str(col if padding > 1 else col % 10) for col in scene.cols]
    size = max(*(len(tile.text) for row in picture.tiles for tile in row), *map(len, labels))
    margin = max(len(str(row)) for row in scene.rows)
    before = " " * (padding - 1)

    def cell(tile: Tile) -> str:
        text = tile.text.rjust(size)
        if tile.is_wrong:
            return paint(f"[{text}]", WRONG, colour)
        return f" {paint(text, COLOURS.get(tile.role), colour)}{before}"

    header = " " * (margin + 1) + "".join(f" {label:>{size}}{before}" for label in labels)
    total = max(len(header), len(picture.title))
    fill = " " * (total - len(header))
    rows = [
        f"{number:>{margin}} {''.join(map(cell, row))}{fill}"
        for number, row in zip(scene.rows, picture.tiles)
    ]
    title = [picture.title.ljust(total)] if picture.title else []
    return [*title, header + fill, *rows]
