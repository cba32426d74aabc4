"""Finds an exercise's function in the submission, by its text: the file may not parse."""

import re
from typing import NamedTuple

from grader.course.bank import Exercise
from grader.frame import Frame
from grader.intake.source import code_only
from grader.sandbox.replies import locate
from grader.sandbox.runner import Runner


class Definition(NamedTuple):
    frames: tuple[Frame, ...] = ()  # its `def` line, for tools that annotate the source
    code: str = ""  # without comments or the text of strings


def definition(runner: Runner, exercise: Exercise) -> Definition:
    files, function = runner.source.files, exercise.function
    pattern = re.compile(rf"^def {re.escape(function)}\(.*(?:\n(?:[ \t#)].*)?)*", re.MULTILINE)
    for path, text in files.items():
        if definitions := list(pattern.finditer(text)):
            found = definitions[-1]  # the one that runs
            frame = locate(files, path, text.count("\n", 0, found.start()) + 1, function)
            return Definition((frame,) if frame else (), code_only(found[0]))
    return Definition()
