"""`mazegrade solve`."""

import sys
from argparse import Namespace

from grader.course.bank import Case
from grader.grading.prepare import open_sandbox
from grader.grading.reference import Reference
from grader.judge.answer import show as write_value
from grader.mazes.reader import read_maze
from grader.report import drawing
from grader.report.picture import picture_of
from grader.text import count

from .console import has_colour, note, show
from .courses import find_full_course

MOST = (200, 200)  # rows and columns drawn


def run(options: Namespace) -> int:
    course = find_full_course(options)
    folder = course.exercise(options.exercise)
    settings = folder.settings
    maze = read_maze(options.maze, options.start, options.end, settings.maze, settings.takes_end)
    with open_sandbox(options.sandbox, course, extra_memory=maze.area * 400) as sandbox:
        case = Reference(course, sandbox).solve_maze(folder, str(options.maze), maze)
    if options.format == "json":
        sys.stdout.buffer.write(case.answer + b"\n")
        return 0
    pictures = [picture_of(case, settings.answer, MOST)]
    padding = 2 if drawing.width(pictures) <= 80 else 1
    lines = [*drawing.side_by_side(pictures, has_colour(), padding), drawing.legend(pictures)]
    show("\n".join([*lines, _summary(settings.answer, case)]).rstrip() + "\n")
    if pictures[0].scene.is_cropped:
        note("For the whole answer, use --format json.")
    return 0


def _summary(kind: str, case: Case) -> str:
    answer = case.expected
    if kind != "path":
        return f"Answer: {write_value(answer, 2000)}" if kind == "value" else ""
    if not answer:
        return "No path."
    cost = f", at a cost of {case.maze.path_cost(answer):,}" if case.maze.costs else ""
    return f"{count(len(answer) - 1, 'move')}{cost}."
