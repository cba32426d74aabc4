import re

NUMBER = r"-?\d+(?:\.\d+)?"
WORDS = re.compile(r".*(?:[^\W\d]|[:?>])")  # up to the end of a line's last prompt or heading


def show(case):
    """The program's input."""
    lines = [[len(case.maze), len(case.maze[0])], *case.maze]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def call(solver, case):
    printed = case.run_program(show(case))
    return matrix_in(printed, len(case.maze), len(case.maze[0]))


def matrix_in(printed, height, width):
    """The lines of bare numbers. If some are lacking, they followed a prompt on its line."""
    rows, after_prompts = [], []
    for line in printed.splitlines():
        words = WORDS.match(line)
        numbers = [float(n) for n in re.findall(NUMBER, line[words.end() if words else 0 :])]
        if words and not rows:
            after_prompts += numbers
        elif numbers and not words:
            rows.append(numbers)
    cells = [number for row in rows for number in row]
    if len(cells) < height * width:
        cells = after_prompts[len(cells) - height * width :] + cells
    if len(cells) != height * width:
        return rows
    return [cells[row * width : (row + 1) * width] for row in range(height)]
