"""For a terminal: the final mark, the score table, one failure for each exercise, and the notes."""

from collections.abc import Sequence
from enum import Flag, auto

from grader.result import Diagnosis, Result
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
    provisional_note,
    score_lines,
    to_explain,
    total_line,
)

SCREEN = 37  # lines, which leaves room for the command to run next
MORE = "To see all about one exercise, add --exercise and its name."


class Cut(Flag):
    """What can be left out to fit a screen, least missed first. "Later" exercises are all
    but the first that has a failure to draw."""

    NOTHING = 0
    LATER_PICTURES = auto()
    LATER_BLANK_LINES = auto()
    MUCH_REPEATED_REASONS = auto()
    LATER_LESSER_HINTS = auto()
    WHAT_GROUPS_TEST = auto()
    LATER_HINTS = auto()
    REPEATED_REASONS = auto()
    LESSER_HINTS = auto()
    NAMES_OF_FOLDED_GROUPS = auto()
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

    cut = Cut.NOTHING
    if written(cut).count("\n") > SCREEN:
        cut = ~cut
        limit = max(SCREEN, written(cut).count("\n"))
        for each in reversed(Cut):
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
    notes += wrap(provisional_note(result))
    shown = failures(result, colour, cut)
    is_cut = cut and len(result.exercises) > 1 and shown != failures(result, colour)
    return _join([*errors, scores, *shown, notes + [MORE] if is_cut else notes])


def _join(sections: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def failures(result: Result, colour: bool = False, cut: Cut = Cut.NOTHING) -> list[list[str]]:
    """A hint that fits several exercises is given once."""
    sections: list[list[str]] = []
    together: list[str] = []
    said: set[Diagnosis] = set()
    first = next((each for each in result.exercises if each.smallest_failure), None)
    room = TIGHT if Cut.LARGE_EXAMPLE in cut else ROOM
    for exercise, is_news in to_explain(result):
        is_later = first is not None and exercise is not first
        if is_later and Cut.LATER_FAILURES in cut:
            continue
        is_drawn = not is_later or Cut.LATER_PICTURES not in cut
        lines = describe_failure(exercise, colour, room if is_drawn else None) if is_news else []
        lines += describe_breaches(exercise, colour)
        advice, named = [], []
        for index, (label, cause) in enumerate(causes(exercise) if is_news or not said else ()):
            if cause in said or cut & _hint_cuts(is_later, is_lesser=index > 0):
                named.append(cause.name + " (see above)" * (cause in said))
            else:
                advice += advise(label, cause.hint)
                said.add(cause)
        if named:
            advice += advise("Also likely" if advice else "Likely cause", f"{', '.join(named)}.")
        is_apart = lines and advice and is_drawn
        if advice and not lines:
            lines = heading(f"{exercise.name}: The error above stops it.", colour)
        lines += [""] * bool(is_apart) + advice
        if is_later and Cut.LATER_BLANK_LINES in cut:
            together += lines
        else:
            sections.append(lines)
    return [lines for lines in [*sections, together] if lines]


def _hint_cuts(is_later: bool, is_lesser: bool) -> Cut:
    """Those that leave only the name of such a hint."""
    if is_later:
        return Cut.LATER_HINTS | Cut.LATER_LESSER_HINTS if is_lesser else Cut.LATER_HINTS
    return Cut.LESSER_HINTS if is_lesser else Cut.NOTHING


def _final_mark(result: Result) -> list[list[str]]:
    if not result.final:
        return []
    comment = f"Comment: {printable(result.final.comment)}" if result.final.comment else ""
    paragraphs = [line for text in comment.splitlines() for line in wrap(text, "", "  ") or [""]]
    return [_columns(final_sum(result.final)), paragraphs]


def _score_table(result: Result, colour: bool, cut: Cut) -> list[str]:
    rows, codes = [Line("Exercise", "Score", "Result")], [""]
    folded = 2 if Cut.REPEATED_REASONS in cut else 4 if Cut.MUCH_REPEATED_REASONS in cut else None
    for exercise in result.exercises:
        lines = score_lines(exercise, "  ", folded)
        rows += [_shortened(line, cut) for line in lines]
        codes += [GOOD if exercise.is_passed else BAD] + [""] * (len(lines) - 1)
    rows.append(total_line(result))
    codes.append(GOOD if result.is_passed else BAD)
    return _columns(rows, codes if colour else (), is_ruled=True)


def _shortened(line: Line, cut: Cut) -> Line:
    about = "" if Cut.WHAT_GROUPS_TEST in cut else line.about
    return line._replace(about=about, names="" if Cut.NAMES_OF_FOLDED_GROUPS in cut else line.names)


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
