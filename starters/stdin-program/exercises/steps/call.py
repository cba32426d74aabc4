import re
from itertools import dropwhile

DECORATION = re.compile(r"\x1b\[[\d;]*m|(?<=\d)\.0*(?!\d)")  # colours, and the end of 3.0
# A sign in place of a number is wrong, but it is still a cell.
CELL = re.compile(r"-?\d+|(?<![\w#])(?:#|X|inf|None)(?![\w#])")
WORD_END = re.compile(r"[^\W\d]|[:?>]")


def show(case):
    """The program's input."""
    lines = [[len(case.maze), len(case.maze[0])], *case.maze]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def call(solver, case):
    printed = case.run_program(show(case), after_input=True)  # so, without its prompts
    height, width = len(case.maze), len(case.maze[0])
    lines = [spaced(line, width) for line in DECORATION.sub("", printed).splitlines()]
    bare, labelled = rows_in(lines)
    if len(bare) > height and bare[:height] == case.maze:  # it showed the maze first
        bare = bare[height:]
    cells = [cell for row in bare for cell in row]
    lacking = height * width - len(cells)
    if not bare:  # "Row 0: 0 1 2", perhaps under a heading with a number in it
        rows = dropwhile(lambda row: row[0] != 0 or len(row) < width, labelled)
        cells = [cell for row in rows for cell in row][:lacking]
    elif labelled and lacking > 0:  # the first row shares a line with the heading
        cells = labelled[-1][-lacking:] + cells
    if len(cells) != height * width:
        return bare or labelled
    return [cells[row * width : (row + 1) * width] for row in range(height)]


def spaced(line, width):
    """Numbers that fill their columns, as 100 does in f"{n:3}", touch. Part them again."""
    column, rest = divmod(len(line), width)
    fields = [line[start : start + column].strip() for start in range(0, len(line), column or 1)]
    is_in_columns = not rest and len(line.split()) < width and all(map(str.isdigit, fields))
    return " ".join(fields) if is_in_columns else line


def rows_in(lines):
    """The lines that hold only cells; and above those, the cells that follow some words."""
    bare, labelled = [], []
    for line in lines:
        without_cells = CELL.sub(lambda cell: " " * len(cell[0]), line)
        words_end = max((found.end() for found in WORD_END.finditer(without_cells)), default=0)
        row = [int(c) if c[-1].isdigit() else c for c in CELL.findall(line, words_end)]
        if row and not words_end:
            bare.append(row)
        elif row and not bare:
            labelled.append(row)
    return bare, labelled
