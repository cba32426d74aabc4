"""For a terminal: the score table, one failure for each exercise, and the notes."""

from collections.abc import Sequence

from grader.result import Result
from grader.text import one_line

from .drawing import BAD, GOOD, paint
from .failure import describe_exercise, wrap
from .words import provisional_note, score_rows


def render(result: Result, colour: bool = False) -> str:
    sections = [wrap(f"{one_line(result.course)}: {one_line(result.student)}")]
    if result.exercises:
        sections[0] += ["", *_score_table(result, colour)]
    else:
        sections.append(wrap(f"Not graded. {one_line(result.problem, 2000)}"))
    sections += failures(result, colour)
    notes = [
        line
        for note in result.notes
        for line in wrap(f"Note: {one_line(note, 2000)}", "", "      ")
    ]
    sections.append(notes + wrap(provisional_note(result)))
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def failures(result: Result, colour: bool = False) -> list[list[str]]:
    """What is the same for several exercises, such as a syntax error, is said once."""
    sections, said = [], set[object]()
    for exercise in result.exercises:
        if not exercise.is_passed and (exercise.smallest_failure or exercise.message not in said):
            sections.append(describe_exercise(exercise, colour, exercise.diagnosis not in said))
            said |= {exercise.diagnosis, exercise.message}
    return sections


def tabulated(
    rows: Sequence[Sequence[str]],
    headers: Sequence[str],
    right: Sequence[int] = (),
    style: str = "simple",
) -> str:
    """Every cell is text: a student named 007 keeps the zeros."""
    import tabulate

    tabulate.MIN_PADDING = 0  # a class table must fit 80 columns
    align = ["right" if column in right else "left" for column in range(len(headers))]
    return tabulate.tabulate(
        rows, headers, style, disable_numparse=True, colalign=align if rows else None
    )


def _score_table(result: Result, colour: bool) -> list[str]:
    import textwrap

    rows = score_rows(result)
    room = max(20, 66 - max(len(row[0]) for row in rows))
    passed = [*(each.is_passed for each in result.exercises), result.is_passed]
    painted = [
        (
            name,
            paint(score, GOOD if is_passed else BAD, colour),
            textwrap.fill(text, room, break_on_hyphens=False),
        )
        for (name, score, text), is_passed in zip(rows, passed)
    ]
    return tabulated(painted, ("Exercise", "Score", "Result"), right=[1]).split("\n")
