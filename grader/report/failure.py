"""One failure as lines of text: the fact, the maze, the call, and the likely cause."""

import textwrap
from collections.abc import Iterable

from grader.result import Example, ExerciseResult
from grader.sandbox.outcome import Frame

from . import drawing
from .drawing import BOLD, WIDTH, paint
from .picture import compare
from .words import answer_lines

MOST_ROWS, MOST_COLS = 12, 18
PRINTED_LINES = 4


def wrap(text: str, indent: str = "", hanging: str = "") -> list[str]:
    return textwrap.wrap(
        text, 79, initial_indent=indent, subsequent_indent=hanging or indent, break_on_hyphens=False
    )


def describe_exercise(
    exercise: ExerciseResult, colour: bool = False, hint: bool = True
) -> list[str]:
    lines = [
        paint(line, BOLD, colour) for line in wrap(f"{exercise.name}: {exercise.message}", "", "  ")
    ]
    if exercise.smallest_failure:
        lines += describe_example(exercise.smallest_failure, colour, PRINTED_LINES)
    elif exercise.frames and not exercise.frames[-1].function:  # a syntax error
        lines += _frames(exercise.frames)
    if exercise.diagnosis:
        advice = exercise.diagnosis.hint if hint else "see above."
        lines += ["", *wrap(f"Likely cause ({exercise.diagnosis.name}): {advice}", "  ")]
    return lines


def describe_example(example: Example, colour: bool, printed_lines: int | None) -> list[str]:
    for cols in range(MOST_COLS, 1, -1):
        pictures = compare(example, (MOST_ROWS, cols))
        if drawing.width(pictures) <= WIDTH - 2:
            break
    lines = [*_frames(example.frames), ""]
    lines += [f"    {line}" for line in drawing.side_by_side(pictures, colour)]
    lines += [*wrap(drawing.legend(pictures), "    "), ""]
    lines += _call(example)
    lines += [f"  {label}: {text}" for label, text in answer_lines(example, WIDTH - 9)]
    if printed := example.printed.splitlines():
        kept = printed if printed_lines is None else [line[:70] for line in printed[:printed_lines]]
        lines += ["  Printed:", *(f"  | {line}" for line in kept)]
        lines += ["  | ..."] * (len(kept) < len(printed))
    return lines


def _call(example: Example) -> list[str]:
    if "(maze," in example.call:
        return [f"  Case:     {example.case}"] if example.case else []
    # Inside its brackets a call may run over several lines, and still be pasted.
    unbroken = example.call.replace(", ", ",\0").replace("],\0", "], ")
    lines = textwrap.wrap(
        unbroken,
        79,
        initial_indent="  Call:     ",
        subsequent_indent=" " * 14,
        break_long_words=False,
    )
    return [line.replace("\0", " ") for line in lines]


def _frames(frames: Iterable[Frame]) -> list[str]:
    lines = []
    for frame in frames:
        inside = f", in {frame.function}" if frame.function else ""
        lines += [f"  {frame.file} line {frame.line}{inside}:", *wrap(frame.source, "      ")]
    return lines
