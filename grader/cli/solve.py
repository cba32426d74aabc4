"""`mazegrade solve`."""

import sys
from argparse import Namespace
from typing import Any

from grader.course.bank import Case
from grader.grading.prepare import open_sandbox
from grader.grading.reference import Reference
from grader.judge.answer import show as write_value
from grader.mazes.reader import read_maze
from grader.report import drawing
from grader.report.picture import draw, frame
from grader.text import count

from .console import has_colour, note, show
from .courses import find_full_course

MOST = (200, 200)  # rows and columns drawn


def run(options: Namespace) -> int:
    course = find_full_course(options)
    folder = course.exercise(options.exercise)
    maze = read_maze(options.maze, options.start, options.end)
    with open_sandbox(options.sandbox, course, extra_memory=maze.area * 400) as sandbox:
        reference = Reference(course, sandbox)
        with reference.runner:
            [case] = reference.solve(folder, [Case(str(options.maze), maze, folder.takes_end)])
    if options.format == "json":
        sys.stdout.buffer.write(case.answer + b"\n")
        return 0
    scene = frame(maze.rows, maze.start, maze.end if folder.takes_end else None, None, MOST)
    pictures = [draw("", scene, folder.settings.answer, case.expected)]
    padding = 2 if drawing.width(pictures) <= 80 else 1
    lines = [*drawing.side_by_side(pictures, has_colour(), padding), drawing.legend(pictures)]
    show("\n".join([*lines, _summary(folder.settings.answer, case.expected)]).rstrip() + "\n")
    if scene.is_cropped:
        note("For the whole answer, use --format json.")
    return 0


def _summary(kind: str, answer: Any) -> str:
    if kind == "path":
        return f"{count(len(answer) - 1, 'move')}." if answer else "No path."
    return f"Answer: {write_value(answer, 2000)}" if kind == "value" else ""
