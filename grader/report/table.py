"""For a terminal: the final mark, the score table, one failure for each exercise, and the notes."""

from collections.abc import Sequence
from enum import Flag, auto

from grader.result import Diagnosis, ExerciseResult, Result
from grader.text import one_line, printable

from .drawing import BAD, GOOD, paint
from .failure import (
    ROOM,
    TIGHT,
    WIDTH,
    advise,
    describe_breaches,
    describe_error,
    describe_failure,
    heading,
    wrap,
    wrapped,
)
from .words import (
    Line,
    causes,
    final_sum,
    score_lines,
    to_explain,
    total_line,
)

SCREEN = 42  # lines, which leaves room for the command to run next
MORE = "To see what did not fit, add --show, or --exercise and its name."


class Cut(Flag):
    """What can be left out to fit a screen, least missed first. A hint keeps its name."""

    NOTHING = 0
    LATER_PICTURES = auto()  # "later" is in any exercise but the first that failed
    WHAT_GROUPS_TEST = auto()
    REPEATED_REASONS = auto()
    LATER_HINTS = auto()
    SECOND_HINTS = auto()
    LATER_FAILURES = auto()
    LARGE_EXAMPLE = auto()


def render(result: Result, colour: bool = False, details: str | None = None) -> str:
    """`details` is what the function of that name gave before. The final mark does not alter it."""
    head = wrap(f"{one_line(result.course)}: {one_line(result.student)}")
    return _join([head, *_final_mark(result)]) + "\n" + (details or _details(result, colour))


def screen(result: Result, colour: bool = False) -> str:
    """As much as fits one screen. Every loss keeps its reason, and the first failure its maze."""

    def written(cut: Cut) -> str:
        return render(result, colour, _details(result, colour, cut))

    if (whole := written(Cut.NOTHING)).count("\n") <= SCREEN:
        return whole
    cut = ~Cut.NOTHING
    limit = max(SCREEN, written(cut).count("\n"))
    for each in reversed(Cut):  # put back what fits, most missed first
        if written(cut & ~each).count("\n") <= limit:
            cut &= ~each
    return written(cut)


def details(result: Result) -> str:
    return _details(result, colour=False)


def _details(result: Result, colour: bool, cut: Cut = Cut.NOTHING) -> str:
    errors = [describe_error(error, colour) for error in result.errors]
    if result.exercises:
        scores = _score_table(result, colour, cut)
    else:
        scores = wrap(f"Not graded. {one_line(result.problem, 2000)}")
    notes = [
        line
        for note in result.notes
        for line in wrap(f"Note: {one_line(note, 2000)}", "", "      ")
    ]
    notes += [MORE] if cut else []
    return _join([*errors, scores, *failures(result, colour, cut), notes])


def _join(sections: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def failures(result: Result, colour: bool = False, cut: Cut = Cut.NOTHING) -> list[list[str]]:
    """A section for each exercise that is drawn, and one for all the rest."""
    drawn: list[list[str]] = []
    rest: list[str] = []
    said: set[Diagnosis] = set()
    room = TIGHT if Cut.LARGE_EXAMPLE in cut else ROOM
    for index, (exercise, is_news) in enumerate(to_explain(result)):
        if index and exercise.smallest_failure and Cut.LATER_FAILURES in cut:
            names = ", ".join(cause.name for _, cause in causes(exercise) if cause not in said)
            rest += wrap(f"{exercise.name}: Likely cause: {names}.", "", "  ") if names else []
            continue
        is_drawn = exercise.smallest_failure and not (index and Cut.LATER_PICTURES in cut)
        lines = describe_failure(exercise, colour, room if is_drawn else None) if is_news else []
        lines += describe_breaches(exercise, colour)
        most = 0 if index and Cut.LATER_HINTS in cut else 1 if Cut.SECOND_HINTS in cut else None
        advice = _advice(exercise, said, most) if is_news or not said else []
        if advice and not lines:
            lines = heading(f"{exercise.name}: The error above stops it.", colour)
        if is_drawn:
            drawn.append([*lines, "", *advice] if advice else lines)
        else:
            rest += lines + advice
    return [*drawn, rest] if rest else drawn


def _advice(exercise: ExerciseResult, said: set[Diagnosis], most: int | None) -> list[str]:
    """A hint that has been `said` already, or comes after the first `most`, is only named."""
    lines, names = [], []
    for index, (label, cause) in enumerate(causes(exercise)):
        if cause in said:
            names.append(f"{cause.name} (see above)")
        elif most is not None and index >= most:
            names.append(cause.name)
        else:
            lines += advise(label, cause.hint)
            said.add(cause)
    if names:
        lines += advise("Also likely" if lines else "Likely cause", f"{', '.join(names)}.")
    return lines


def _final_mark(result: Result) -> list[list[str]]:
    if not result.final:
        return []
    comment = f"Comment: {printable(result.final.comment)}" if result.final.comment else ""
    paragraphs = [line for text in comment.splitlines() for line in wrap(text, "", "  ") or [""]]
    return [_columns(final_sum(result.final)), paragraphs]


def _score_table(result: Result, colour: bool, cut: Cut) -> list[str]:
    rows, codes = [Line("Exercise", "Score", "Result")], [""]
    for exercise in result.exercises:
        lines = score_lines(exercise, "  ", folded=Cut.REPEATED_REASONS in cut)
        rows += [_shortened(line, cut) for line in lines]
        codes += [GOOD if exercise.is_passed else BAD] + [""] * (len(lines) - 1)
    rows.append(total_line(result))
    codes.append(GOOD if result.is_passed else BAD)
    return _columns(rows, codes if colour else (), is_ruled=True)


def _shortened(line: Line, cut: Cut) -> Line:
    is_cut = Cut.WHAT_GROUPS_TEST in cut and not line.is_folded
    return line._replace(aside="") if is_cut else line


def _columns(rows: list[Line], codes: Sequence[str] = (), is_ruled: bool = False) -> list[str]:
    """Three columns, the last of them wrapped. tabulate would take most of a class's rerun."""
    names, scores = max(len(row.name) for row in rows), max(len(row.score) for row in rows)
    room = max(20, WIDTH - names - scores - 4)
    lines = []
    for index, row in enumerate(rows):
        first, *rest = wrapped(row.text, room) or [""]
        score = paint(f"{row.score:>{scores}}", codes[index] if codes else "", colour=True)
        lines.append(f"{row.name:{names}}  {score}  {first}".rstrip())
        lines += [" " * (names + scores + 4) + text for text in rest]
    if is_ruled:
        last = min(room, max(len(row.text) for row in rows))
        lines.insert(1, "  ".join("-" * width for width in (names, scores, last)))
    return lines
