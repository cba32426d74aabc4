"""The class reports as text and data."""

from collections.abc import Sequence
from operator import attrgetter

from grader.lms.gradebook import Filled
from grader.report.data import Value, listing, to_csv, to_json
from grader.report.failure import wrap
from grader.report.markdown import fenced
from grader.text import count, listed, one_line, points

from .overview import Overview, percent
from .records import Grade

TERMINAL_ROWS = 40
TERMINAL_ITEMS = 8
CAUSES = {
    "the submission": attrgetter("basis.submission"),
    "the course": attrgetter("basis.course"),
    "the secret": attrgetter("basis.secret"),
    "mazegrade": attrgetter("basis.grader"),
    "Python": attrgetter("basis.python"),
    "the sandbox": attrgetter("basis.sandbox"),
    "a package": attrgetter("basis.packages"),
    "the adjustment": attrgetter("adjustment"),
    "a manual mark": attrgetter("manual_marks"),
    "the late penalty": attrgetter("lateness.penalty"),
}


def for_terminal(overview: Overview, format_name: str) -> str:
    if format_name == "json":
        return to_json(overview)
    if format_name == "csv":
        return grades_csv(overview)
    return text(overview, format_name, is_short=format_name == "table")


def grades_csv(overview: Overview) -> str:
    rows = [_columns(overview, grade) for grade in overview.students]
    return to_csv([[name for name, _ in rows[0]], *([value for _, value in row] for row in rows)])


def _columns(overview: Overview, grade: Grade) -> list[tuple[str, Value]]:
    final, origin = grade.final, grade.origin
    columns: list[tuple[str, Value]] = [
        ("student", grade.student),
        ("score", grade.score),
        ("max_score", grade.max_score),
        *((name, grade.exercises.get(name)) for name in overview.exercises),
        ("status", grade.status),
        ("problem", grade.problem),
        ("adjustment", grade.adjustment),
        ("adjustment_reason", grade.adjustment_reason),
        ("final_score", grade.final_score),
        ("late", "late" * grade.lateness.is_late),
        ("submitted_at", origin.submitted_at),
        ("commit", origin.commit),
        ("mistakes", " ".join(dict.fromkeys(x.cause for x in grade.losses if x.is_mistake))),
        ("flags", _flags(grade)),
        ("file", origin.path),
        ("choices", " ".join(grade.choices)),
        ("final_max_score", grade.final_max_score),
        ("days_late", grade.lateness.days or None),
        ("late_penalty", (final.late or None) if final else None),
        ("comment", final.comment if final else ""),
    ]
    taken = dict(columns)
    names = [f"manual {name}" if name in taken else name for name in overview.manual]
    return [*columns, *zip(names, grade.manual_marks)]


def text(overview: Overview, format_name: str, *, is_short: bool) -> str:
    most = TERMINAL_ITEMS if is_short else None
    grades = overview.students
    sections = {
        "Needs attention": [f"{g.student}: {g.problem}" for g in overview.unsettled],
        "Worth a look (no penalty)": [f"{g.student}: {_flags(g)}" for g in grades if g.flags],
        "No trustworthy time, so no late penalty": [
            g.student + " (marked late by the LMS)" * g.lateness.is_late
            for g in grades
            if g.lateness.doubt
        ],
    }
    if not is_short:
        basis = grades[0].basis
        sections |= {
            "Late": [f"{g.student}: {g.lateness.reason}" for g in grades if g.lateness.days],
            "Awaiting a manual mark": [g.student for g in overview.awaiting],
            "Choices made": [f"{g.student}: {' '.join(g.choices)}" for g in grades if g.choices],
            "Adjustments": [
                f"{g.student}: {g.adjustment:+g}, {g.adjustment_reason}"
                for g in grades
                if g.adjustment
            ],
            "Points lost": [
                f"{each.name}: {points(each.points_lost)}, by {count(each.students, 'student')}"
                for each in overview.reteach
            ],
            "Graded with": [
                f"{key} {getattr(basis, key) or '-'}" for key in basis.__struct_fields__[1:]
            ],
        }
    lines = [line for title, items in sections.items() for line in section(title, items, most)]
    summary = "\n".join([*_headlines(overview), *lines])
    summary = fenced(summary) if format_name == "markdown" else summary
    if is_short and len(grades) > TERMINAL_ROWS:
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


def changes(earlier: Sequence[Grade], grades: Sequence[Grade]) -> list[str]:
    """Whose score has moved since the last complete run, and why."""
    before, lines = {grade.student: grade for grade in earlier}, []
    for new in grades if earlier else ():
        old = before.pop(new.student, None)
        if old is None:
            lines.append(f"{new.student}: new, {_mark(new)}")
        elif (old.score, old.final_score) != (new.score, new.final_score):
            lines.append(f"{new.student}: {_mark(old)} -> {_mark(new)} ({_why(old, new)})")
    gone = "no longer among the submissions; see removed/"
    return lines + [f"{student}: was {_mark(old)}, {gone}" for student, old in before.items()]


def _mark(grade: Grade) -> str:
    return points(grade.final_score) or "blank"


def _why(old: Grade, new: Grade) -> str:
    causes = [cause for cause, of in CAUSES.items() if of(old) != of(new)]
    return f"{' and '.join(causes)} changed" if causes else "graded again"


def section(title: str, items: Sequence[str], most: int | None = None) -> list[str]:
    shown = [one_line(item, 400 if most else 2000) for item in items[:most]]
    lines = [line for item in shown for line in wrap(item, "  ", "    ")]
    more = [f"  and {len(items) - len(shown):,} more"] * (len(shown) < len(items))
    return ["", f"{title}:", *lines, *more] if items else []


def _table(overview: Overview, format_name: str) -> str:
    has_sums = overview.has_sums
    headers = ["student", "score", *overview.exercises, *["final"] * has_sums, "note"]
    rows = [
        [
            grade.student,
            grade.score,
            *(grade.exercises.get(name) for name in overview.exercises),
            *[grade.final_score] * has_sums,
            _note(grade),
        ]
        for grade in overview.students
    ]
    return listing(headers, rows, format_name)


def _flags(grade: Grade) -> str:
    return "; ".join(flag.removesuffix(".") for flag in grade.flags)


def _note(grade: Grade) -> str:
    """The one cause that cost most. It has to fit beside the scores."""
    costliest = max(grade.losses, key=lambda loss: (loss.is_mistake, loss.points), default=None)
    trouble = grade.status.replace("_", " ") if grade.score is None else ""
    notes = [costliest.cause if costliest else trouble, "late" * grade.lateness.is_late]
    return ", ".join(filter(None, notes))


def _headlines(overview: Overview) -> list[str]:
    lines = [
        f"{overview.course}: {overview.graded:,} of {count(len(overview.students), 'submission')} "
        f"graded (sandbox: {overview.sandbox})."
    ]
    if overview.graded:
        figures = overview.figures
        kind = "Final marks. " if overview.final else "Automatic scores, not final marks. "
        lines.append(
            f"{kind * overview.has_sums}Mean {points(figures.mean)}, median "
            f"{points(figures.median)}, out of {points(figures.max_score)}. "
            f"Full marks: {figures.histogram[-1]:,}."
        )
    if awaiting := overview.awaiting:
        lines.append(f"Blank until marks.csv is filled in: {count(len(awaiting), 'final mark')}.")
    if late := sum(grade.lateness.is_late for grade in overview.students):
        lines.append(f"Late: {late:,}.")
    rates = [
        (rate, f"{name}/{group}")
        for name, groups in overview.pass_rates.items()
        for group, rate in groups.items()
    ]
    if hardest := [f"{name} {percent(rate)}" for rate, name in sorted(rates) if rate < 1][:3]:
        lines.append(f"Lowest pass rates: {', '.join(hardest)}.")
    if mistakes := [f"{m.name} ({count(m.students, 'student')})" for m in overview.mistakes]:
        lines.append(f"Costliest mistakes: {listed(mistakes, 3)}.")
    return [line for each in lines for line in wrap(one_line(each), "", "  ")]
