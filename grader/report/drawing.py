"""Pictures for a terminal. Plain ASCII says it all; colour only repeats it."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from . import picture as pictured
from .picture import DIAGONALS, FRAMED, JUMP, STOP, Picture, Scene, Tile

GAP = "    "
BOLD, DIM, GOOD, BAD, PATH, END, WRONG = "1", "2", "32", "31", "1;36", "1;33", "1;97;41"
SIGNS = {"expanded": "x", "jump": JUMP, "stop": STOP, "outside": "?", "later": "!"}
SIGNS |= dict.fromkeys(FRAMED, "[ ]")


class Mark(NamedTuple):
    text: str
    code: str
    before: str = ""  # these go in the space between columns
    after: str = ""


def paint(text: str, code: str, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text


def width(pictures: Sequence[Picture]) -> int:
    return max(map(len, side_by_side(pictures, colour=False)))


def side_by_side(pictures: Sequence[Picture], colour: bool, padding: int = 2) -> list[str]:
    """With a padding of 1, a wide maze has only the last digit of its column numbers."""
    scene = pictures[0].scene
    signs = _signs(scene)
    rows, cols = pictured.labels(pictures, 0), pictured.labels(pictures, 1)
    header = [Mark(label if padding > 1 else label[-1], DIM) for label in cols]
    grids = [
        [
            header,
            *([_mark(each.tiles[row, col], signs) for col in scene.cols] for row in scene.rows),
        ]
        for each in pictures
    ]
    sizes = [max(len(mark.text) for mark in column) for column in zip(*chain(*grids))]
    has_values = any(tile.value for each in pictures for tile in each.tiles.values())
    # Values line up on the right, and each may need room for a mark. A path has only one.
    slots = [size + padding if has_values else max(size, padding) + 1 for size in sizes]
    for row in () if has_values else chain(*grids):  # a bracket must not touch its neighbour
        for col, (mark, following) in enumerate(pairwise(row)):
            slots[col] = max(slots[col], len(mark.text + mark.after + following.before) + 1)
    margin = max(map(len, rows))
    block = max(1 + margin + sum(slots), *(len(each.title) for each in pictures))

    def line(label: str, marks: list[Mark]) -> str:
        written, at = label.rjust(margin), margin
        for mark, left, size in zip(marks, accumulate(slots, initial=margin + 2), sizes):
            begin = left + (size - len(mark.text) if has_values else 0) - len(mark.before)
            text = mark.before + mark.text + mark.after
            written += " " * (begin - at) + paint(text, mark.code, colour)
            at = begin + len(text)
        return written + " " * (block - at)

    lines = [[line(*each) for each in zip(["", *rows], grid)] for grid in grids]
    titles = [GAP.join(each.title.ljust(block) for each in pictures)] if pictures[0].title else []
    return [text.rstrip() for text in (*titles, *map(GAP.join, zip(*lines)))]


def legend(pictures: Sequence[Picture], most: int = 75) -> str:
    """On as many lines as it needs."""
    scene = pictures[0].scene
    tiles = [tile for picture in pictures for tile in picture.tiles.values()]
    signs = SIGNS | _signs(scene)
    signs["cost"] = "digit:"
    moves = [move for tile in tiles for move in tile.moves]
    signs["diagonal"] = next((move for move in moves if move in DIAGONALS.values()), "")
    signs["twice"] = next((",".join(tile.moves) for tile in tiles if len(tile.moves) > 1), "")
    meanings = pictured.legend(pictures)
    if not any(tile.is_expanded and not tile.moves for tile in tiles):
        meanings.pop("expanded", None)  # the path's arrows cover them all
    parts = [f"{signs[name]} {meaning}" for name, meaning in meanings.items()]
    parts += [f"Part of a {scene.size} maze."] if scene.is_cropped else []
    lines = [""]
    for part in parts:
        if len(lines[-1] + part) > most:
            lines.append("")
        lines[-1] += f"{part}   "
    return "\n".join(line.rstrip() for line in lines)


def _signs(scene: Scene) -> dict[str, str]:
    """The course's own symbols, unless they could be taken for a number or a move."""
    own = {
        "end" if name == "goal" else name: symbol
        for name, symbol in scene.symbols.items()
        if symbol not in " 0123456789^>v<*ox?![]="
    }
    return {
        "start": "S",
        "end": "E",
        "wall": "#",
        "open": " " if "." in own.values() else ".",
    } | own


def _text(tile: Tile, signs: dict[str, str]) -> str:
    if tile.ground == "outside":
        return SIGNS["outside"] if tile.moves or tile.mistake else ""
    wall = signs["wall"] if tile.ground == "wall" else ""
    base = wall + "".join(signs["start" if letter == "S" else "end"] for letter in tile.end)
    base += tile.symbol
    if tile.value:
        return f"{base}={tile.value}" if base else tile.value
    move = "" if tile.moves == (STOP,) and tile.end else ",".join(tile.moves)
    is_marked = tile.is_expanded and not tile.moves
    return (base or tile.cost) + (SIGNS["expanded"] if is_marked else move) or signs["open"]


def _mark(tile: Tile, signs: dict[str, str]) -> Mark:
    text = _text(tile, signs)
    if tile.mistake in FRAMED:
        return Mark(text, WRONG, "[", "]")
    if tile.mistake:
        return Mark(text, BAD, after=SIGNS["later"])
    if tile.end or tile.moves:
        return Mark(text, END if tile.end else PATH)
    return Mark(text, "" if tile.value or tile.is_expanded else DIM)
