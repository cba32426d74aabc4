"""Pictures for a terminal. Plain ASCII says it all; colour only repeats it."""

from collections.abc import Sequence

from . import picture as pictured
from .picture import DIAGONALS, JUMP, STOP, Picture, Scene, Tile

GAP = "    "
BOLD, DIM, GOOD, BAD, PATH, END, WRONG = "1", "2", "32", "31", "1;36", "1;33", "1;97;41"
SIGNS = {"expanded": "x", "jump": JUMP, "stop": STOP, "outside": "?", "first": "[ ]", "later": "!"}


def paint(text: str, code: str, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text


def width(pictures: Sequence[Picture]) -> int:
    return max(map(len, side_by_side(pictures, colour=False)))


def side_by_side(pictures: Sequence[Picture], colour: bool, padding: int = 2) -> list[str]:
    """With a padding of 1, a wide maze has only the last digit of its column numbers."""
    scene = pictures[0].scene
    signs = _signs(scene)
    tiles = {tile for picture in pictures for tile in picture.tiles.values()}
    texts = {tile: _text(tile, signs) for tile in tiles}
    rows, cols = pictured.labels(pictures, 0), pictured.labels(pictures, 1)
    cols = cols if padding > 1 else [label[-1] for label in cols]
    size = max(map(len, [*texts.values(), *cols]))
    # Numbers line up on the right, and leave room for their marks. A path has only one mark.
    has_values = any(tile.value for tile in tiles)
    pitch = size + padding if has_values else max(size + 1, padding + 1)
    margin = max(map(len, rows))

    def line(label: str, cells: list[tuple[str, str, str]]) -> str:
        written, at = f"{label:>{margin}}", 0
        for index, (text, code, mistake) in enumerate(cells):
            begin = 2 + index * pitch + (size - len(text) if has_values else 0)
            if mistake == "first":
                text, begin = f"[{text}]", begin - 1
            elif mistake:
                text += SIGNS[mistake]
            written += " " * (begin - at) + paint(text, code, colour)
            at = begin + len(text)
        return written + " " * (block - margin - at)

    block = margin + 1 + pitch * len(cols)
    block = max(block, *(len(picture.title) for picture in pictures))
    blocks = []
    for picture in pictures:
        lines = [picture.title.ljust(block)] if picture.title else []
        lines.append(line("", [(label, DIM, "") for label in cols]))
        for label, row in zip(rows, scene.rows):
            across = (picture.tiles[row, col] for col in scene.cols)
            lines.append(line(label, [(texts[each], _code(each), each.mistake) for each in across]))
        blocks.append(lines)
    return [GAP.join(parts).rstrip() for parts in zip(*blocks)]


def legend(pictures: Sequence[Picture], most: int = 75) -> str:
    """On as many lines as it needs."""
    scene = pictures[0].scene
    tiles = [tile for picture in pictures for tile in picture.tiles.values()]
    signs = SIGNS | _signs(scene)
    signs["cost"] = max(tile.cost for tile in tiles)
    signs["diagonal"] = next((tile.move for tile in tiles if tile.move in DIAGONALS.values()), "")
    meanings = pictured.legend(pictures)
    if not any(tile.is_expanded and not tile.move for tile in tiles):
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
        return SIGNS["outside"] if tile.move or tile.mistake else ""
    wall = signs["wall"] if tile.ground == "wall" else ""
    base = wall + "".join(signs["start" if letter == "S" else "end"] for letter in tile.end)
    if tile.value:
        return f"{base}={tile.value}" if base else tile.value
    move = "" if tile.move == STOP and tile.end else tile.move
    is_marked = tile.is_expanded and not tile.move
    return (base or tile.cost) + (SIGNS["expanded"] if is_marked else move) or signs["open"]


def _code(tile: Tile) -> str:
    if tile.mistake:
        return WRONG if tile.mistake == "first" else BAD
    if tile.end or tile.move:
        return END if tile.end else PATH
    return "" if tile.value or tile.is_expanded else DIM
