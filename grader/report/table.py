"""For a terminal: the final mark, the score table, one failure for each exercise, and the notes."""

from collections.abc import Sequence
from enum import IntEnum

from grader.result import Diagnosis, Result
from grader.text import one_line, printable

from .drawing import BAD, GOOD, paint
from .failure import (
    WIDTH,
    advise,
    describe_breaches,
    describe_error,
    describe_failure,
    wrap,
    wrapped,
)
from .words import (
    FOLDED,
    Line,
    causes,
    final_sum,
    provisional_note,
    score_lines,
    to_explain,
    total_line,
)

SCREEN = 37  # lines, which leaves room for the command to run next
MORE = "To see all about one exercise, add --exercise and its name."


class Cut(IntEnum):
    """What is left out to fit a screen. Each includes those before it."""

    NOTHING = 0
    LATER_PICTURES = 1
    LATER_HINTS = 2
    LONG_REASONS = 3
    LATER_FAILURES = 4
    LESSER_HINTS = 5


def render(result: Result, colour: bool = False, details: str | None = None) -> str:
    """`details` is what the function of that name gave before. The final mark does not alter it."""
    head = wrap(f"{one_line(result.course)}: {one_line(result.student)}")
    return _join([head, *_final_mark(result)]) + "\n" + (details or _details(result, colour))


def screen(result: Result, colour: bool = False) -> str:
    """As much as fits one screen. Every loss keeps its reason, and the first failure its maze."""
    for cut in Cut:
        text = render(result, colour, _details(result, colour, cut))
        if text.count("\n") <= SCREEN:
            break
    return text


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
    notes += wrap(provisional_note(result))
    shown = failures(result, colour, cut)
    is_cut = cut and len(result.exercises) > 1 and shown != failures(result, colour)
    return _join([*errors, scores, *shown, notes + [MORE] if is_cut else notes])


def _join(sections: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def failures(result: Result, colour: bool = False, cut: Cut = Cut.NOTHING) -> list[list[str]]:
    """A hint that fits several exercises is given once."""
    sections = []
    said: set[Diagnosis] = set()
    is_later = False
    for exercise, is_news in to_explain(result):
        if is_later and cut >= Cut.LATER_FAILURES:
            continue
        is_drawn = not is_later or cut < Cut.LATER_PICTURES
        lines = describe_failure(exercise, colour, is_drawn) if is_news else []
        lines += describe_breaches(exercise, colour)
        advice, named = [], []
        for index, (label, cause) in enumerate(causes(exercise) if is_news or not said else ()):
            is_cut = cut >= (Cut.LATER_HINTS if is_later else Cut.LESSER_HINTS)
            if cause in said or (is_cut and (index or is_later)):
                named.append(cause.name + " (see above)" * (cause in said))
            else:
                advice += advise(label, cause.hint)
                said.add(cause)
        if named:
            advice += advise("Also likely" if advice else "Likely cause", f"{', '.join(named)}.")
        is_apart = lines and advice and is_drawn
        sections.append([*lines, "", *advice] if is_apart else lines + advice)
        is_later = is_later or bool(exercise.smallest_failure)
    return [lines for lines in sections if lines]


def _final_mark(result: Result) -> list[list[str]]:
    if not result.final:
        return []
    comment = f"Comment: {printable(result.final.comment)}" if result.final.comment else ""
    paragraphs = [line for text in comment.splitlines() for line in wrap(text, "", "  ") or [""]]
    return [_columns(final_sum(result.final)), paragraphs]


def _score_table(result: Result, colour: bool, cut: Cut) -> list[str]:
    rows, codes = [Line("Exercise", "Score", "Result")], [""]
    is_brief = cut >= Cut.LONG_REASONS
    for exercise in result.exercises:
        lines = score_lines(exercise, "  ", folded=2 if is_brief else FOLDED)
        rows += lines
        codes += [GOOD if exercise.is_passed else BAD] + [""] * (len(lines) - 1)
    rows.append(total_line(result))
    codes.append(GOOD if result.is_passed else BAD)
    return _columns(rows, codes if colour else (), is_ruled=True, is_brief=is_brief)


def _columns(
    rows: list[Line], codes: Sequence[str] = (), is_ruled: bool = False, is_brief: bool = False
) -> list[str]:
    """Three columns, the last of them wrapped. tabulate would take most of a class's rerun."""
    names, scores = max(len(row.name) for row in rows), max(len(row.score) for row in rows)
    room = max(20, WIDTH - names - scores - 4)
    lines = []
    for index, row in enumerate(rows):
        is_long = is_brief and len(row.text) > room
        first, *rest = wrapped(one_line(row.reason, room) if is_long else row.text, room) or [""]
        score = paint(f"{row.score:>{scores}}", codes[index] if codes else "", colour=True)
        lines.append(f"{row.name:{names}}  {score}  {first}".rstrip())
        lines += [" " * (names + scores + 4) + text for text in rest]
    if is_ruled:
        last = min(room, max(len(row.text) for row in rows))
        lines.insert(1, "  ".join("-" * width for width in (names, scores, last)))
    return lines
