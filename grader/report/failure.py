"""One failure as lines of text: the fact, the code, the maze, the call, and the likely causes."""

import re
import textwrap
from functools import lru_cache

from grader.frame import Frame
from grader.result import CodeError, Example, ExerciseResult
from grader.text import one_line

from . import drawing
from .details import Detail, Room, details, is_written_out, listing, place
from .drawing import BOLD, paint
from .picture import Picture, compare, focus_of
from .words import breach_text, causes, shown_frames

WIDTH = 79
ROOM = Room(width=WIDTH - 12, lines=6, printed_lines=4, call_cells=100, rows=13, frames=2)
TIGHT = ROOM._replace(printed_lines=2, call_cells=16, rows=7, frames=1)
AMPLE = ROOM._replace(lines=40, printed_lines=None, call_cells=400, rows=26, frames=4)
CROPPED_ROWS, MOST_COLS = 5, 23
PICTURE_WIDTH = WIDTH - 4


def wrap(text: str, indent: str = "", hanging: str = "") -> list[str]:
    return list(wrapped(text, WIDTH, indent, hanging or indent))


@lru_cache(1024)  # a class shares its hints and reasons, and wrapping is slow
def wrapped(text: str, width: int, indent: str = "", hanging: str = "") -> tuple[str, ...]:
    glued = re.sub(r"(\(-?\d+,) (?=-?\d+\))", "\\1\xa0", text)  # a cell stays on one line
    lines = textwrap.wrap(
        glued, width, initial_indent=indent, subsequent_indent=hanging, break_on_hyphens=False
    )
    return tuple(line.replace("\xa0", " ") for line in lines)


def heading(text: str, colour: bool) -> list[str]:
    return [paint(line, BOLD, colour) for line in wrap(one_line(text, 2000), "", "  ")]


def describe_error(error: CodeError, colour: bool = False) -> list[str]:
    return [*heading(error.message, colour), *describe_frame(error.frame)]


def describe_exercise(exercise: ExerciseResult, colour: bool = False) -> list[str]:
    """All that there is to say of it, for the formats that show one exercise at a time."""
    lines = describe_failure(exercise, colour) + describe_breaches(exercise, colour)
    advice = [line for label, cause in causes(exercise) for line in advise(label, cause.hint)]
    return [*lines, "", *advice] if advice else lines


def describe_failure(exercise: ExerciseResult, colour: bool, room: Room | None = ROOM) -> list[str]:
    """With no room, only the message and the line of a crash."""
    if not exercise.message:
        return []
    lines = heading(f"{exercise.name}: {exercise.message}", colour)
    if exercise.smallest_failure and room:
        return lines + describe_example(exercise.smallest_failure, colour, room)
    frames = shown_frames(exercise)
    return lines + (describe_frame(frames[-1]) if frames else [])


def describe_breaches(exercise: ExerciseResult, colour: bool) -> list[str]:
    lines = []
    for breach in exercise.breaches:
        lines += heading(f"{exercise.name}: {breach_text(breach)}", colour)
        lines += describe_frame(breach.frame) if breach.frame else []
    return lines


def advise(label: str, hint: str) -> list[str]:
    return wrap(f"{label}: {one_line(hint, 2000)}", "  ")


def describe_example(example: Example, colour: bool, room: Room | None = None) -> list[str]:
    """Unless told otherwise, with all that it printed: this one case was asked for."""
    room = room or AMPLE
    lines = [line for frame in example.frames[-room.frames :] for line in describe_frame(frame)]
    lines += ["", *_pictures(example, colour, room)]
    found = details(example, room)
    if example.command and not is_written_out(example, room) and room is ROOM:
        found.append(Detail("Repeat", example.command))
    return lines + [line for detail in found for line in _detail(detail)]


def _pictures(example: Example, colour: bool, room: Room) -> list[str]:
    if not example.maze:
        return []
    is_tall = len(example.maze) > room.rows and room is not AMPLE
    if is_tall and not (focus_of(example) or example.asked):
        size = f"{len(example.maze)}x{len(example.maze[0])}"
        return wrap(f"The maze is {size}, too large to draw here.", "  ")
    most_rows = CROPPED_ROWS if is_tall else room.rows + 2  # with a row past each edge
    most_cols = MOST_COLS
    while True:
        pictures = compare(example, (most_rows, most_cols))
        lines = _laid_out(pictures, False, room)
        width, cols = max(map(len, lines)), len(pictures[0].scene.cols)
        if width <= PICTURE_WIDTH or cols == 1:
            break
        most_cols = min(cols - 1, cols * WIDTH // width)
    lines = _laid_out(pictures, colour, room) if colour else lines
    return [*(f"    {line}" for line in [*lines, *drawing.legend(pictures).splitlines()]), ""]


def _laid_out(pictures: list[Picture], colour: bool, room: Room) -> list[str]:
    """With ample room, wide pictures go one under the other rather than be cropped."""
    if room is AMPLE and drawing.width(pictures) > PICTURE_WIDTH:
        return [line for each in pictures for line in drawing.side_by_side([each], colour)]
    return drawing.side_by_side(pictures, colour)


def _detail(detail: Detail) -> list[str]:
    label = f"  {detail.label + ':':10}"
    if detail.kind == "block":
        return [label.rstrip(), *(f"  | {line}".rstrip() for line in detail.text.split("\n"))]
    if detail.kind != "call":
        return [label + detail.text]
    # Inside its brackets a call may run over several lines, and still be pasted.
    rows = detail.text.replace("], ", "],\0").split("\0")
    lines = [label + rows[0]]
    for row in rows[1:]:
        if len(lines[-1]) + len(row) < WIDTH:
            lines[-1] += f" {row}"
        else:
            lines.append(" " * 14 + row)
    return lines


def describe_frame(frame: Frame) -> list[str]:
    if frame.context:
        code = [f"    {margin} | {text}".rstrip() for margin, text in listing(frame, WIDTH - 13)]
    else:
        code = wrap(one_line(frame.source), "      ")
    values = "; ".join(f"{name} is {one_line(value, 40)}" for name, value in frame.values)
    held = wrap(f"Here {one_line(values, 300)}", "    ", "      ") if values else []
    return [*wrap(f"{place(frame)}:", "  "), *code, *held]
