"""Find the rows in a maze file's text. What their symbols mean is the reader's business.

Python loops here run once a row, never once a cell: a maze may have four million cells.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from grader.mazes.maze import MAX_SIDE, Rules

MAX_LINES = 10 * MAX_SIDE  # Room for empty rows and comments, yet quick to walk through.
_HEAD = 65_536  # A file shows its form within this many characters.
_PADDING = " \t,;\"'"  # A line of only these is an empty row, as a spreadsheet saves one.
_FENCE = re.compile(r"```(?<![^\n]```)\w*$", re.MULTILINE)  # Comes with one copied from Markdown.


class Flaw(Exception):
    """Why a file is refused: the line, then the cause and the remedy."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


class Row(NamedTuple):
    line: int
    text: str


class Size(NamedTuple):
    """The size that a file claims to have."""

    line: int
    rows: int
    cols: int


class Table(NamedTuple):
    """Rows of one character a cell."""

    rows: list[Row]
    size: Size | None


def parse(text: str, rules: Rules) -> Table:
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # Comes with a maze copied from a web page.
    if "`" in text:
        text = _FENCE.sub("", text, 2)
    if not (rules.signs and rules.signs.wall in text):
        text = _from_moving_ai(text) or _from_pacman(text) or text
    signs = _own_signs(text, rules)
    # Digits wait until the rows are found, since a header has digits too.
    digits = {ord(sign): ours for sign, ours in signs.items() if sign.isdigit()}
    if signs:
        text = text.translate({ord(sign): signs[sign] for sign in signs if not sign.isdigit()})
    if rules.costs:
        text = text.replace(".", str(rules.costs[0]))
    rows, size = _parse_literal(text, rules) or _parse_lines(text, rules)
    return Table([Row(line, row.translate(digits)) for line, row in rows] if digits else rows, size)


def is_drawn(rows: list[Row], rules: Rules) -> bool:
    """Decide by majority, so that a stray symbol is blamed rather than all the others."""
    sample = "".join(row.text[:100] for row in rows[:100])
    drawn, numbers = (sum(map(sample.count, symbols)) for symbols in ("#.", "01"))
    return drawn >= numbers and not rules.costs  # with costs, a space only ever separates cells


def excerpt(text: str) -> str:
    """Quote the file's text for a message: short, and with control characters escaped."""
    return repr(text[:20]) + ("..." if len(text) > 20 else "")


# Other programs' files. Each is redrawn in our symbols, line for line.

_MOVING_AI = re.compile(
    r"^[ \t]*type[ \t]+\w+\s+(?:(?:height[ \t]+(\d+)|width[ \t]+(\d+))\s+){2}map\b",
    re.IGNORECASE | re.MULTILINE,
)
_MOVING_AI_CELLS = str.maketrans("GSgs@OTWotw", "....#######")  # ground, swamp; void, tree, water
_PACMAN_EDGE = re.compile(r"^([ \t]*)%[%P. -]*%[ \t]*$", re.MULTILINE)
_PACMAN_CELLS = str.maketrans("%Pp. -oG1234", "#SSE........")  # capsules and ghosts are no walls


def _own_signs(text: str, rules: Rules) -> dict[str, str]:
    """Ours for each of the exercise's signs, unless the file is drawn in ours."""
    if not rules.signs or ("#" in text and rules.signs.wall not in text):
        return {}
    ours = {"wall": "#", "open": " " if rules.signs.open == " " else ".", "start": "S", "goal": "E"}
    return {sign: ours[kind] for kind, sign in rules.signs.by_kind.items()}


def _from_moving_ai(text: str) -> str:
    header = _MOVING_AI.search(text, 0, _HEAD)
    if not (header and all(header.groups())):
        return ""
    breaks = "\n" * text.count("\n", 0, header.end())
    return f"{breaks}{header[1]} {header[2]}{text[header.end() :].translate(_MOVING_AI_CELLS)}"


def _from_pacman(text: str) -> str:
    if not (edge := _PACMAN_EDGE.search(text, 0, _HEAD)):
        return ""
    indent, lines = edge[1], text[edge.start() :].split("\n", MAX_LINES)
    rows = (line.removeprefix(indent).rstrip().translate(_PACMAN_CELLS) for line in lines)
    return text[: edge.start()] + "\n".join(rows)


# Cells

_NO_WHITESPACE = str.maketrans("", "", " \t\n")
_ZERO_FRACTION = re.compile(r"\.(?<=[01]\.)0*(?:[eE]\+00)?(?![^\s,;])")  # NumPy's 1. and 1.0e+00


def _split_cells(row: Row) -> Row:
    """Drop whatever separates the cells of a row."""
    text = _unquoted(row.text).rstrip(",; \t\n")
    if "." in text:
        text = _ZERO_FRACTION.sub("", text, MAX_SIDE)
    # One delimiter a row, so that decimal commas (0,0;1,0) never pass for more cells.
    if delimiter := next((mark for mark in ";," if mark in text), None):
        cells = text.translate(_NO_WHITESPACE).split(delimiter, MAX_SIDE)
    elif len(cells := text.split(maxsplit=MAX_SIDE)) == 1:
        return Row(row.line, cells[0])
    symbols = "".join(cells)
    if len(cells) <= MAX_SIDE and (len(symbols) != len(cells) or not all(cells)):
        col, cell = next((col, cell) for col, cell in enumerate(cells) if len(cell) != 1)
        found = excerpt(cell) if cell else "empty"
        raise Flaw(row.line, f"cell {col + 1} is {found}. Write one symbol a cell, such as 0 or 1.")
    return Row(row.line, symbols)


def _unquoted(text: str) -> str:
    for quote in "\"'":
        if quote not in text:
            continue
        # A quoted space is an open cell, unless spaces are what separates cells: "0" "1".
        if "," in text or ";" in text or text.count(quote) == 2:
            text = text.replace(f"{quote} {quote}", ".")
        text = text.translate({ord(quote): None})
    return text


# One row a line

_SIZE = re.compile(r"([0-9]{1,9})[ \t,;\"'xX×]+([0-9]{1,9})")
_PROSE_START = re.compile(r"[\s\"'=*-]*(?:#[^#]*$|(?:A )?[^\W\d]{2})")
_CELLS_AT_END = re.compile(r"(?:\d[\s,;]+\d+\W*|[\s:][01#.]{3,}\s*)$")
_CELL_LETTERS = frozenset("sefabxo")  # The marks, and what others draw mazes with.


def _parse_lines(text: str, rules: Rules) -> Table:
    texts = text.split("\n", MAX_LINES)
    if len(texts) > MAX_LINES:
        raise Flaw(MAX_LINES, f"too many lines. A maze has at most {MAX_SIDE:,} rows.")
    lines = [Row(number, line) for number, line in enumerate(texts, 1)]
    filled = [line for line in lines if line.text.strip(_PADDING)]
    if not filled:
        return Table([], None)
    # A file of nothing but words is better blamed for its first symbol than called empty.
    rows = list(dropwhile(lambda line: _is_title(line, rules), filled)) or filled
    if size := _header(rows):
        rows = rows[1:]
    if is_drawn(rows, rules):
        above = filled[: len(filled) - len(rows)]
        return Table(_parse_drawing(lines[above[-1].line if above else 0 :], size), size)
    return Table([_split_cells(row) for row in rows], size)


def _is_title(line: Row, rules: Rules) -> bool:
    """Only plain prose: a mistyped or labelled first row must be refused, never skipped."""
    text = line.text.strip(_PADDING)
    if text.startswith("//"):
        return True
    if len(text) > 200 or not _PROSE_START.match(text) or _CELLS_AT_END.search(text):
        return False
    words = map(set, re.findall(r"[^\W\d_]+", text.lower()))
    in_cells = _CELL_LETTERS.union(rules.symbols.lower())
    return any(len(letters) >= 3 and letters - in_cells for letters in words)


def _header(rows: list[Row]) -> Size | None:
    match = _SIZE.fullmatch(rows[0].text.strip(_PADDING))
    if not match:
        return None
    size = Size(rows[0].line, int(match[1]), int(match[2]))
    if not {match[1], match[2]} <= {"0", "1"}:
        return size
    # `1 1` is also a row of two walls. The width of the next row tells which.
    is_one_cell = all(len(row.text.strip(_PADDING)) == 1 for row in rows[1:2])
    return size if size.rows == size.cols == 1 and is_one_cell else None


def _parse_drawing(lines: list[Row], size: Size | None) -> list[Row]:
    """Tell the spaces that are open cells from those that separate or pad them."""
    lines = [Row(line, text.rstrip(",;\t").replace("\t", ",")) for line, text in lines]
    rows = [row for row in lines if row.text.strip(_PADDING)]
    if any("," in row.text or ";" in row.text for row in rows) or _is_spaced_out(rows, size):
        return [_split_cells(row) for row in rows]
    lines = [Row(line, text.strip('"')) for line, text in lines]
    width = size.cols if size else _drawn_width([row for row in lines if row.text.strip(_PADDING)])
    return [
        Row(line, text[:width] + text[width:].rstrip(" "))
        for line, text in lines
        if text.strip(_PADDING) or (text.isspace() and len(text) == width)
    ]


def _is_spaced_out(rows: list[Row], size: Size | None) -> bool:
    """Is this `# . #`, with a space between each cell and the next?"""
    texts = [row.text.strip(" ").replace('"', "") for row in rows]
    widest = max(map(len, texts), default=0)
    if widest < 3 or any(text[1::2].strip(" ") for text in texts):
        return False
    if size:
        return widest > size.cols
    if any("." in text for text in texts):
        return True
    if any("# # #" in text for text in texts):
        raise Flaw(
            rows[0].line,
            "every second column is spaces, which may be open cells or separators. "
            "Draw open cells as '.'.",
        )
    return False


def _drawn_width(rows: list[Row]) -> int:
    texts = [row.text.rstrip(" ") for row in rows]
    width = max(map(len, texts))
    is_dotted = any("." in text for text in texts) and not any(" " in text for text in texts)
    if not is_dotted and all(len(row.text) > width for row in rows):
        raise Flaw(
            rows[0].line,
            "every row ends in a space, which may be an open cell or padding. "
            "Delete those spaces, or draw open cells as '.'.",
        )
    return width


# Literals

# Strings are matched as code, since a # inside one is a wall. The bound keeps memory small.
_CODE_OR_COMMENT = re.compile(
    r"""(?P<code>(?:[^"'`#/]+|"[^"\n]*"?|'[^'\n]*'?|`[^`]*`?){1,1000})"""
    r"|(?:#|//)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
)
_STRING = r"""(?:"[^"\n]*"|'[^'\n]*'|`[^`\n]*`)"""
_ROW_OPENING = r"(?:\[\]\w+)?[\[{(]"  # Go may repeat the type: []int{0, 1}.
# The bracket just before the first row: not that of a call, nor of a JSON object.
_OPENING = re.compile(
    rf"(?:[\[{{]|(?<!\w)\()(?=\s*(?:{_ROW_OPENING}\s*[^\s\[{{(]|{_STRING}\s*[^\s:]))"
)
_ROW = re.compile(rf"\s*(?P<row>{_ROW_OPENING}(?P<cells>[^\[\]{{}}()]*)[\]}})]|{_STRING})\s*,?")
_BARE_ROWS = re.compile(r"\s*[\[{][^\[\]{}]+[\]}][\s,]*[\[{]")
_DIMENSIONS = re.compile(r"\[([0-9]{1,9})\]\s*\[([0-9]{1,9})\]")
_NUMBER = re.compile(r"\b(?<!\[)\d|\b(?<=\[)\d+\s*,")  # Any but a dimension such as [6].
_CLOSING = re.compile(r"\s*(?P<closed>[\]})][\s\]});,]*(?:dtype=[\w.]+\)\s*)?)?")


def _parse_literal(text: str, rules: Rules) -> Table | None:
    if not any(bracket in text for bracket in "[{("):
        return None
    code = _without_comments(text)
    if _BARE_ROWS.match(code, 0, _HEAD):  # As `for row in maze: print(row)` writes them.
        code = f"[{code}]"
    opening = _OPENING.search(code, 0, _HEAD)
    if not opening:
        return None
    if number := _NUMBER.search(code, 0, opening.start()):
        raise _not_a_row(code, number.start())
    found = list(_literal_rows(code, opening.end()))
    rows = [row for row, _ in found]
    if all(is_string for _, is_string in found):
        # No size to check: C counts the NUL that ends each string.
        return Table(rows if is_drawn(rows, rules) else [_split_cells(row) for row in rows], None)
    return Table([_split_cells(row) for row in rows], _declared_size(code[: opening.start()]))


def _without_comments(text: str) -> str:
    """Keep the line breaks, so that line numbers stay true."""
    if "#" not in text and "/" not in text:
        return text
    limit = 2 * MAX_LINES  # Each comment comes with the code before it.
    code, count = _CODE_OR_COMMENT.subn(lambda m: m["code"] or "\n" * m[0].count("\n"), text, limit)
    if count == limit:
        raise Flaw(1, "too many comments or strings for a maze. Keep only its rows.")
    return code


def _literal_rows(code: str, position: int) -> Iterator[tuple[Row, bool]]:
    """Yield each row, and whether it is a string; then insist that nothing follows them."""
    line, counted = 1, 0
    for _ in range(MAX_SIDE + 1):
        if not (match := _ROW.match(code, position)):
            return _check_closing(code, position)
        line += code.count("\n", counted, match.start("row"))
        counted, position = match.start("row"), match.end()
        is_string = match["cells"] is None
        yield Row(line, match["row"][1:-1] if is_string else match["cells"]), is_string
    raise Flaw(line, f"too many rows. A maze has at most {MAX_SIDE:,}.")


def _check_closing(code: str, position: int) -> None:
    closing = _CLOSING.match(code, position)
    assert closing  # All of the pattern is optional.
    if closing.end() < len(code):
        raise _not_a_row(code, closing.end())
    if not closing["closed"]:
        raise Flaw(_line_at(code, position), "the list of rows never ends. Close its bracket.")


def _declared_size(declaration: str) -> Size | None:
    match = _DIMENSIONS.search(declaration)
    return match and Size(_line_at(declaration, match.start()), int(match[1]), int(match[2]))


def _not_a_row(code: str, position: int) -> Flaw:
    found = excerpt(code[position : position + 80].partition("\n")[0])
    return Flaw(
        _line_at(code, position),
        f"{found} is not a row of the maze. Keep only one list of rows, such as [[0, 1], [0, 0]]; "
        "for its ends, mark S and E or give --start R,C and --end R,C.",
    )


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
