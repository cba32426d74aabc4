"""Chooses the failure to show, and packs it for drawing."""

from collections.abc import Iterable

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.result import Example

MAX_CALL_CELLS = 400  # a longer line is no use to type or paste
MAX_GOT_BYTES = 20_000  # beyond a few times the expected answer


def smallest_failure(judgements: Iterable[Judgement]) -> Judgement | None:
    failures = (each for each in judgements if each.verdict != "passed")
    return min(failures, key=lambda each: each.case.cells, default=None)


def to_example(exercise: Exercise, judgement: Judgement) -> Example:
    case, outcome = judgement.case, judgement.outcome
    maze, *ends = case.args
    written = repr(maze) if case.cells <= MAX_CALL_CELLS else "maze"
    got = case.expected if outcome.answer == case.answer else judgement.got
    if len(outcome.answer) > MAX_GOT_BYTES + 4 * len(case.answer):
        got = (
            got[: case.cells + 1]
            if exercise.answer == "path" and judgement.verdict == "wrong_answer"
            else None
        )
    return Example(
        maze=maze,
        start=case.maze.start,
        end=case.maze.end if case.takes_end else None,
        expected=case.expected,
        got=got,
        verdict=judgement.verdict,
        message=judgement.message,
        call=f"{exercise.function}({written}, {', '.join(map(repr, ends))})",
        answer_kind=exercise.answer,
        case=case.name,
        wrong_cell=judgement.fault.cell if judgement.fault else None,
        frames=outcome.frames,
        printed=outcome.printed,
    )
