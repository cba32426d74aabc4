"""Phrases and rows that several formats share."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.frame import Frame
from grader.result import Breach, Diagnosis, ExerciseResult, FinalMark, GroupResult, Result
from grader.text import count, one_line, points

VERDICTS = {
    "passed": "passed",
    "wrong_answer": "wrong answer",
    "bad_format": "bad format",
    "crashed": "crashed",
    "over_limit": "over a limit",
    "not_attempted": "not attempted",
    "skipped": "skipped",
    "grader_error": "grader error",
}


class Line(NamedTuple):
    """A row of a table of points."""

    name: str
    score: str
    reason: str = ""
    aside: str = ""  # what the group tests, or the names of the groups that share this line
    is_folded: bool = False

    @property
    def text(self) -> str:
        return f"{self.reason.removesuffix('.')} ({self.aside})." if self.aside else self.reason


def about(group: GroupResult) -> str:
    """As a sentence."""
    text = one_line(group.about).removesuffix(".")
    return f"{text[0].upper()}{text[1:]}." if text else ""


def out_of(part: Result | ExerciseResult | GroupResult | FinalMark) -> str:
    return fraction(part.score, part.max_score)


def fraction(score: float | None, most: float) -> str:
    return f"{points(score) or '-'}/{points(most)}"


def headline(result: Result) -> str:
    """The one figure that counts."""
    final = result.final
    if final and final.score is None and result.score is not None:
        return f"{out_of(result)} (automatic part)"
    return out_of(final or result) + (" (provisional)" if result.provisional else "")


def group_verdict(group: GroupResult) -> str:
    failure = group.first_failure
    if failure is None:
        return VERDICTS["passed"]
    return VERDICTS[failure.verdict] + (" on a hidden case" if failure.hidden else "")


def reason(group: GroupResult) -> str:
    return one_line(group.reason) or group_verdict(group)


def is_attempted(exercise: ExerciseResult) -> bool:
    verdicts = {case.verdict for group in exercise.groups for case in group.cases}
    return verdicts - {"skipped"} != {"not_attempted"}


def standing(exercise: ExerciseResult) -> str:
    """An exercise in a few words."""
    if exercise.score is None:
        return "not graded"
    if not is_attempted(exercise):
        return VERDICTS["not_attempted"]
    if failed := sum(not group.is_full for group in exercise.groups):
        return f"points lost in {count(failed, 'group')}"
    return "passed" if exercise.is_passed else "right answers, but a rule is broken"


def score_lines(exercise: ExerciseResult, indent: str, *, folded: bool = False) -> list[Line]:
    """The exercise, and under it each group that lost points and each broken rule.

    A reason that all the groups share is given once. If `folded`, so is any that several share.
    """
    by_reason: dict[str, list[GroupResult]] = {}
    for group in exercise.groups if is_attempted(exercise) else ():
        if not group.is_full:
            by_reason.setdefault(reason(group), []).append(group)
    summary, lines = standing(exercise), []
    for why, groups in by_reason.items():
        if 1 < len(groups) == len(exercise.groups):
            summary = why
        elif folded and len(groups) > 1:
            lines.append(_folded_line(groups, why))
        else:
            lines += [_group_line(each, why) for each in groups]
    for breach in exercise.breaches:
        if breach.points:
            lines.append(Line("rule", f"-{points(breach.points)}", one_line(breach.message)))
    indented = [line._replace(name=indent + line.name) for line in lines]
    return [Line(exercise.name, out_of(exercise), summary), *indented]


def _group_line(group: GroupResult, why: str) -> Line:
    tested = one_line(group.about).removesuffix(".")
    return Line(group.name, out_of(group), why, tested and f"tests {tested}")


def _folded_line(groups: list[GroupResult], why: str) -> Line:
    scores = [each.score for each in groups if each.score is not None]
    score = fraction(sum(scores) if scores else None, sum(each.max_score for each in groups))
    names = ", ".join(each.name for each in groups)
    return Line(f"{len(groups)} groups", score, why, names, is_folded=True)


def total_line(result: Result) -> Line:
    return Line("Total", out_of(result), provisional_note(result))


def breach_text(breach: Breach) -> str:
    cost = f"{points(breach.points)} point{'' if breach.points == 1 else 's'}"
    outcome = f"That costs {cost}." if breach.points else "No points are taken, but staff are told."
    return f"{breach.message} {outcome}"


def causes(exercise: ExerciseResult) -> list[tuple[str, Diagnosis]]:
    """Each with its label, costliest first. An older stored result has only `diagnosis`."""
    found = exercise.diagnoses or filter(None, [exercise.diagnosis])
    return [
        (f"{'Also likely' if index else 'Likely cause'} ({cause.name})", cause)
        for index, cause in enumerate(found)
    ]


def shown_frames(exercise: ExerciseResult) -> tuple[Frame, ...]:
    """Where it crashed, or where Python could not read it. A wrong answer has no one line."""
    if exercise.smallest_failure:
        return exercise.smallest_failure.frames
    return tuple(frame for frame in exercise.frames if not frame.function)


def to_explain(result: Result) -> Iterator[tuple[ExerciseResult, bool]]:
    """Each exercise, those with a failure to draw first, and whether its message is news.
    A syntax error, say, is told only once."""
    said = {error.message for error in result.errors}
    broken = {(error.frame.file, error.frame.cell, error.frame.line) for error in result.errors}
    for exercise in sorted(result.exercises, key=lambda e: (not e.smallest_failure, e.is_passed)):
        places = {(frame.file, frame.cell, frame.line) for frame in shown_frames(exercise)}
        is_repeat = exercise.message in said or bool(places & broken)
        yield exercise, bool(exercise.smallest_failure or (exercise.message and not is_repeat))
        said.add(exercise.message)


def final_sum(final: FinalMark) -> list[Line]:
    """automatic + manual - late + adjustments = final, with the reasons."""
    most = final.max_score - sum(mark.max_points for mark in final.manual)
    lines = [Line("Automatic", fraction(final.automatic, most))]
    for mark in final.manual:
        is_marked = mark.points is not None
        score = "+" * is_marked + fraction(mark.points, mark.max_points)
        lines.append(
            Line(one_line(mark.name), score, "marked by staff" if is_marked else "not marked yet")
        )
    if final.late or final.late_reason:
        lines.append(Line("Late", f"-{points(final.late)}", one_line(final.late_reason)))
    for each in final.adjustments:
        signed = "+" * (each.points >= 0) + points(each.points)
        lines.append(Line("Adjustment", signed, one_line(each.reason, 2000)))
    parts = [
        final.automatic,
        -final.late,
        *(each.points for each in final.manual + final.adjustments),
    ]
    is_floored = final.score == 0 and sum(filter(None, parts)) < 0
    note = "not complete yet" if final.score is None else "never below 0" if is_floored else ""
    return [*lines, Line("Final mark", out_of(final), note)]


def final_text(result: Result) -> str:
    """The sum and the comment, for the formats that take only plain text."""
    if not result.final:
        return ""
    lines = [
        f"{line.name}: {line.score}" + (f" ({line.reason})" if line.reason else "")
        for line in final_sum(result.final)
    ]
    comment = [f"Comment: {result.final.comment}"] if result.final.comment else []
    return "\n".join(lines + comment)


def provisional_note(result: Result) -> str:
    hidden = count(result.hidden_cases_not_run, "hidden case")
    return f"provisional: {hidden} did not run" if result.provisional else ""
