"""The final mark: (automatic + manual) x (1 - late penalty) + adjustments, never below 0."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.course.bank import total
from grader.course.marking import Manual
from grader.result import FinalMark, ManualMark

from .deadline import Lateness
from .records import Grade
from .sheets.entries import Entries


def with_final_mark(
    grade: Grade, manual: Sequence[Manual], entries: Entries, lateness: Lateness
) -> Grade:
    is_late = lateness.days and not lateness.is_cut_off
    if not (manual or is_late or entries.adjustments or entries.comments):
        return replace(grade, lateness=lateness)
    marks = tuple(ManualMark(m.name, entries.marks.get(m.name), m.points) for m in manual)
    parts = [grade.score, *(mark.points for mark in marks)]
    earned = total([part or 0 for part in parts])
    late = total([round(earned * lateness.penalty, 4)])  # as shown, so that the sum adds up
    adjustment = total([each.points for each in entries.adjustments])
    final = FinalMark(
        automatic=grade.score,
        manual=marks,
        late=late,
        late_reason=lateness.reason,
        adjustments=tuple(entries.adjustments),
        comment="\n".join(entries.comments),
        score=None if None in parts else max(0, total([earned, -late, adjustment])),
        max_score=total([grade.max_score, *(each.points for each in manual)]),
    )
    return replace(
        grade,
        lateness=lateness,
        adjustment=adjustment if entries.adjustments else None,
        adjustment_reason="; ".join(each.reason for each in entries.adjustments if each.reason),
        final=final,
    )
