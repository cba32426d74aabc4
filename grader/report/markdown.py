"""GitHub-flavoured Markdown. Whatever a student wrote is escaped or fenced."""

import re

from grader.result import Result
from grader.text import one_line

from .table import failures, tabulated
from .words import out_of, provisional_note, score_rows


def render(result: Result) -> str:
    provisional = " (provisional)" if result.provisional else ""
    parts = [f"## {escape(result.course)}: {out_of(result)}{provisional}"]
    if result.exercises:
        rows = [[escape(cell) for cell in row] for row in score_rows(result)]
        parts.append(tabulated(rows, ("Exercise", "Score", "Result"), right=[1], style="pipe"))
    else:
        parts.append(fenced(f"Not graded. {one_line(result.problem, 2000)}"))
    parts += [fenced("\n".join(lines)) for lines in failures(result)]
    if result.notes:
        parts += ["Notes:", fenced("\n".join(one_line(note, 2000) for note in result.notes))]
    return "\n\n".join(filter(None, [*parts, provisional_note(result)])) + "\n"


def escape(text: str) -> str:
    """Also breaks up what GitHub would turn into a link or a mention."""
    return re.sub(r"[\\`*_\[\]<>|&~!#$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", one_line(text))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
