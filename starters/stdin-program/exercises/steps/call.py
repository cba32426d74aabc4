import re
from itertools import dropwhile

WORDS = re.compile(r".*(?:[^\W\d]|[:?>])")  # up to the end of a line's last prompt or heading


def show(case):
    """The program's input."""
    lines = [[len(case.maze), len(case.maze[0])], *case.maze]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def call(solver, case):
    printed = case.run_program(show(case))
    return matrix_in(printed, len(case.maze), len(case.maze[0]))


def matrix_in(printed, height, width):
    """The lines of bare numbers. If some are lacking, they followed a prompt or a label."""
    rows, labelled = [], []
    for line in re.sub(r"(?<=\d)\.0*(?!\d)", "", printed).splitlines():  # 3.0 is 3
        words = WORDS.match(line)
        numbers = [int(n) for n in re.findall(r"-?\d+", line[words.end() if words else 0 :])]
        if numbers and not words:
            rows.append(numbers)
        elif numbers and not rows:
            labelled.append(numbers)
    cells = [number for row in rows for number in row]
    lacking = height * width - len(cells)
    if not rows:
        matrix = dropwhile(lambda row: row[0] != 0 or len(row) < width, labelled)
        cells = [number for row in matrix for number in row][:lacking]
    elif labelled and lacking > 0:
        cells = labelled[-1][-lacking:] + cells
    if len(cells) != height * width:
        return rows or labelled
    return [cells[row * width : (row + 1) * width] for row in range(height)]
