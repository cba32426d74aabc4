"""Packs one judged call with all that is needed to draw it, and to repeat it."""

from typing import Any

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.result import Example
from grader.sandbox.outcome import answer_of
from grader.worker.answers import FOREIGN

from .watch import name_of

MAX_GOT_BYTES = 20_000  # beyond a few times the expected answer


def to_example(exercise: Exercise, judgement: Judgement) -> Example:
    case, outcome, fault = judgement.case, judgement.outcome, judgement.fault
    maze, calls = case.maze, case.own_values.get("calls")
    has_calls = isinstance(calls, list) and all(isinstance(each, str) for each in calls)
    name = name_of(case)
    return Example(
        maze=list(map(list, maze.rows)),
        start=maze.start,
        end=maze.end if case.takes_end else None,
        expected=case.expected,
        got=_bounded_answer(exercise, judgement),
        verdict=judgement.verdict,
        message=judgement.message,
        call=exercise.written_call(case),
        answer_kind=exercise.answer,
        case=name,
        command="" if case.hidden else f"python check.py --exercise {exercise.name} --case {name}",
        wrong_cell=fault.cell if fault else None,
        wrong_step=fault.step if fault else None,
        frames=outcome.frames,
        printed=outcome.printed,
        goals=maze.goals,
        costs=maze.cost_rows() if maze.costs else None,
        marks=maze.symbols,
        symbols=maze.rules.signs.by_kind if maze.rules.signs else {},
        asked=tuple(dict.fromkeys(outcome.asked)),
        needed=case.needed,
        calls=tuple(case.own_values["calls"]) if has_calls else (),
        stdin="" if exercise.function else case.shown,
    )


def _bounded_answer(exercise: Exercise, judgement: Judgement) -> Any:
    case = judgement.case
    if len(answer_of(judgement.outcome)) <= MAX_GOT_BYTES + 4 * len(case.answer):
        return judgement.got
    if exercise.answer == "path" and judgement.verdict == "wrong_answer":
        return judgement.got[: case.cells + 1]  # so many cells already hold its first fault
    return {FOREIGN: "an answer too large to show"}
