"""Packs one judged call with all that is needed to draw it, and to repeat it."""

from typing import Any

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.result import Example
from grader.sandbox.outcome import answer_of
from grader.worker.answers import FOREIGN

MAX_CALL_CELLS = 400  # a longer line is no use to type or paste
MAX_GOT_BYTES = 20_000  # beyond a few times the expected answer


def to_example(exercise: Exercise, judgement: Judgement) -> Example:
    case, outcome, fault = judgement.case, judgement.outcome, judgement.fault
    maze, *ends = case.args
    written = repr(maze) if case.cells <= MAX_CALL_CELLS else "maze"
    command = f"python check.py --exercise {exercise.name} --case {case.name}"
    return Example(
        maze=maze,
        start=case.maze.start,
        end=case.maze.end if case.takes_end else None,
        expected=case.expected,
        got=_bounded_answer(exercise, judgement),
        verdict=judgement.verdict,
        message=judgement.message,
        call=f"{exercise.function}({written}, {', '.join(map(repr, ends))})",
        answer_kind=exercise.answer,
        case=case.name,
        command=command if case.name and not case.hidden else "",
        wrong_cell=fault.cell if fault else None,
        frames=outcome.frames,
        printed=outcome.printed,
    )


def _bounded_answer(exercise: Exercise, judgement: Judgement) -> Any:
    case = judgement.case
    if len(answer_of(judgement.outcome)) <= MAX_GOT_BYTES + 4 * len(case.answer):
        return judgement.got
    if exercise.answer == "path" and judgement.verdict == "wrong_answer":
        return judgement.got[: case.cells + 1]  # so many cells already hold its first fault
    return {FOREIGN: "an answer too large to show"}
