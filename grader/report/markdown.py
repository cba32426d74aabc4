"""GitHub-flavoured Markdown. Whatever a student wrote is escaped or fenced."""

import re
from collections.abc import Sequence

from grader.result import Result
from grader.text import one_line, printable

from .failure import describe_error
from .table import failures
from .words import Line, final_sum, headline, score_lines, total_line


def render(result: Result) -> str:
    parts = [f"## {escape(result.course)}: {headline(result)}"]
    if final := result.final:
        parts.append(_table(("Part", "Points", "Reason"), final_sum(final)))
        parts += ["Comment:", fenced(printable(final.comment))] if final.comment else []
    parts += [fenced("\n".join(describe_error(error))) for error in result.errors]
    if result.exercises:
        rows = [line for exercise in result.exercises for line in score_lines(exercise, "- ")]
        parts.append(_table(("Exercise", "Score", "Result"), [*rows, total_line(result)]))
    else:
        parts.append(fenced(f"Not graded. {one_line(result.problem, 2000)}"))
    parts += [fenced("\n".join(lines)) for lines in failures(result)]
    if result.notes:
        parts += ["Notes:", fenced("\n".join(one_line(note, 2000) for note in result.notes))]
    return "\n\n".join(parts) + "\n"


def _table(headers: Sequence[str], lines: list[Line]) -> str:
    rows = [[escape(line.name), line.score, escape(line.text)] for line in lines]
    return tabulated(rows, headers, right=[1], style="pipe")


def tabulated(
    rows: Sequence[Sequence[str]], headers: Sequence[str], right: Sequence[int], style: str
) -> str:
    """Every cell is text: a student named 007 keeps the zeros."""
    import tabulate

    tabulate.MIN_PADDING = 0  # a class table must fit 80 columns
    align = ["right" if column in right else "left" for column in range(len(headers))]
    return tabulate.tabulate(
        rows, headers, style, disable_numparse=True, colalign=align if rows else None
    )


def escape(text: str) -> str:
    """Also breaks up what GitHub would turn into a link or a mention."""
    return re.sub(r"[\\`*_\[\]<>|&~!#$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text, 2000))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
