"""The class reports, each a pure function of the overview."""

from collections.abc import Sequence
from urllib.parse import quote

from grader.gradebook import Filled
from grader.intake.names import file_stem
from grader.report import csv, json
from grader.report.failure import wrap
from grader.report.html import page
from grader.report.listing import listing
from grader.report.markdown import fenced
from grader.text import count, listed, one_line, points

from .overview import Overview
from .row import Row

TERMINAL_ROWS = 40
TERMINAL_ITEMS = 8


def files(overview: Overview) -> dict[str, str]:
    return {
        "grades.csv": grades_csv(overview),
        "report.txt": text(overview, "table", is_short=False),
        "index.html": page(
            "class.html", overview=overview, link=lambda name: quote(file_stem(name))
        ),
        "report.json": json.render(overview),  # last, since the next run's changes count from it
    }


def for_terminal(overview: Overview, format_name: str) -> str:
    if format_name == "json":
        return json.render(overview)
    if format_name == "csv":
        return grades_csv(overview)
    return text(overview, format_name, is_short=format_name == "table")


def grades_csv(overview: Overview) -> str:
    header = (
        *("student", "score", "max_score", *overview.exercises, "status", "problem"),
        *("adjustment", "adjustment_reason", "final_score", "late", "submitted_at", "commit"),
        *("mistakes", "flags", "file", "choices"),
    )
    rows = [
        (
            *(
                row.student,
                row.score,
                row.max_score,
                *_scores(overview, row),
                row.status,
                row.problem,
            ),
            *(row.adjustment, row.adjustment_reason, row.final_score, "late" * row.origin.late),
            *(
                row.origin.submitted_at,
                row.origin.commit,
                " ".join(dict.fromkeys(row.mistakes.values())),
            ),
            *("; ".join(row.flags), row.origin.path, " ".join(row.choices)),
        )
        for row in overview.students
    ]
    return csv.write([header, *rows])


def text(overview: Overview, format_name: str, *, is_short: bool) -> str:
    most = TERMINAL_ITEMS if is_short else None
    rows = overview.students
    lines = _headlines(overview)
    lines += section(
        "Needs attention", [f"{r.student}: {r.problem}" for r in overview.unsettled], most
    )
    lines += section(
        "Worth a look (no penalty)",
        [f"{r.student}: {'; '.join(r.flags)}" for r in rows if r.flags],
        most,
    )
    if not is_short:
        lines += section(
            "Choices made", [f"{r.student}: {' '.join(r.choices)}" for r in rows if r.choices]
        )
        lines += section(
            "Adjustments",
            [
                f"{r.student}: {r.adjustment:+g}, {r.adjustment_reason}"
                for r in rows
                if r.adjustment
            ],
        )
        lines += section(
            "Graded with",
            [
                f"{key} {getattr(rows[0].basis, key) or '-'}"
                for key in rows[0].basis.__struct_fields__[1:]
            ],
        )
    summary = "\n".join(lines)
    summary = fenced(summary) if format_name == "markdown" else summary
    if is_short and len(rows) > TERMINAL_ROWS:
        return f"{summary}\n"
    return f"{_table(overview, format_name)}\n{summary}\n"


def gradebook_notes(filled: Filled, most: int | None = None) -> list[str]:
    return [
        *section(
            "Grades that the upload would change, or that exceed the maximum", filled.changes, most
        ),
        *section("Left as they are", filled.kept, most),
        *section("Submissions with no roster entry", filled.unmatched, most),
        *section("On the roster, with no submission", filled.absent, most),
    ]


def section(title: str, items: Sequence[str], most: int | None = None) -> list[str]:
    shown = items[:most]
    lines = [line for item in shown for line in wrap(one_line(item, 2000), "  ", "    ")]
    more = [f"  and {len(items) - len(shown):,} more"] * (len(shown) < len(items))
    return ["", f"{title}:", *lines, *more] if items else []


def _table(overview: Overview, format_name: str) -> str:
    is_adjusted = any(row.adjustment for row in overview.students)
    headers = ["student", "score", *overview.exercises, *["final"] * is_adjusted, "note"]
    rows = [
        [
            row.student,
            row.score,
            *_scores(overview, row),
            *[row.final_score] * is_adjusted,
            _note(row),
        ]
        for row in overview.students
    ]
    return listing(headers, rows, format_name)


def _scores(overview: Overview, row: Row) -> list[float | None]:
    return [row.exercises.get(name) for name in overview.exercises]


def _note(row: Row) -> str:
    trouble = row.status.replace("_", " ") if row.score is None else ""
    return ", ".join(
        filter(None, [trouble or next(iter(row.mistakes.values()), ""), "late" * row.origin.late])
    )


def _headlines(overview: Overview) -> list[str]:
    lines = [
        f"{overview.course}: {overview.graded:,} of {count(len(overview.students), 'submission')} "
        f"graded (sandbox: {overview.sandbox})."
    ]
    if overview.graded:
        lines.append(
            f"Mean {points(overview.mean)}, median {points(overview.median)}, out of "
            f"{points(overview.max_score)}. Full marks: {overview.histogram[-1]:,}."
        )
    rates = [
        (rate, f"{name}/{group}")
        for name, groups in overview.pass_rates.items()
        for group, rate in groups.items()
    ]
    if hardest := [f"{name} {rate:.0%}" for rate, name in sorted(rates) if rate < 1][:3]:
        lines.append(f"Lowest pass rates: {', '.join(hardest)}.")
    if mistakes := [f"{each.name} ({each.students:,})" for each in overview.mistakes]:
        lines.append(f"Commonest mistakes: {listed(mistakes[:3], 3)}.")
    return [line for each in lines for line in wrap(one_line(each), "", "  ")]
