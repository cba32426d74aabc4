"""Explains a failed exercise: its smallest failure, packed for drawing, and the likely cause."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from grader.course.bank import Exercise
from grader.frame import Frame
from grader.intake.source import code_only
from grader.judge.checks import is_rows
from grader.judge.verdict import Judgement
from grader.result import Example, ExerciseResult
from grader.sandbox.outcome import answer_of, is_endless, went_over
from grader.sandbox.runner import Runner
from grader.text import one_line

from .diagnose import diagnose
from .probes import probe
from .symptoms import OK, symptoms

MAX_CALL_CELLS = 400  # a longer line is no use to type or paste
MAX_GOT_BYTES = 20_000  # beyond a few times the expected answer
ONLY_HIDDEN = "It passes every public case, but not every hidden one."
ONLY_SLOW = "It is right on small mazes, so look for work that grows, such as searching a list."


def explain(
    runner: Runner,
    exercise: Exercise,
    result: ExerciseResult,
    public: Sequence[Judgement],
    hidden: Sequence[Judgement],
) -> ExerciseResult:
    """Only the verdicts of hidden cases may be used, and the runner has seen none of them."""
    frames, body = _definition(runner.source.files, exercise.function)
    result = replace(result, frames=frames)
    if result.score is None:
        return replace(result, message=_grader_error_message([*public, *hidden]))
    if all(each.verdict == "not_attempted" for each in public):
        return replace(result, message=public[0].message)
    may_hang = any(is_endless(each.outcome) for each in (*public, *hidden))
    tiny = probe(runner, exercise, may_hang=may_hang)
    is_diagnosable = len(tiny) >= len(exercise.tiny) and smallest_failure(tiny)
    fingerprints = exercise.fingerprints if is_diagnosable else ()
    has_return = not body or bool(re.search(r"\breturn[ (]+(?!None\b)\S", body))
    failure = smallest_failure([*tiny, *public])
    if failure is None:
        return replace(result, message=ONLY_HIDDEN)
    seen = symptoms(exercise.answer, tiny, has_return)
    is_only_slow = went_over(failure.outcome, "time") and not smallest_failure(tiny)
    is_unparsed = any(failure.outcome.frames == each.frames for each in runner.broken)
    return replace(
        result,
        message=f"{failure.message} {ONLY_SLOW}" if is_only_slow else failure.message,
        frames=failure.outcome.frames or result.frames,
        # Code that does not parse fails on every maze alike.
        smallest_failure=None if is_unparsed else to_example(exercise, failure),
        diagnosis=None if _gets_nowhere(tiny, seen) else diagnose(seen, fingerprints),
    )


def _definition(files: dict[str, str], function: str) -> tuple[tuple[Frame, ...], str]:
    """The function's `def` line, for tools that annotate the source, and the code under it."""
    pattern = re.compile(rf"^(def {re.escape(function)}\b.*)((?:\n(?:[ \t#)].*)?)*)", re.MULTILINE)
    for path, text in files.items():
        if found := pattern.search(text):
            line = text.count("\n", 0, found.start()) + 1
            frame = Frame(one_line(path), line, function, one_line(found[1], 120))
            return (frame,), code_only(found[0])
    return (), ""


def _gets_nowhere(tiny: Sequence[Judgement], seen: Sequence[str]) -> bool:
    """Any number of slips keep a search from ever moving, and they all look alike."""
    is_vague = set(seen) <= {OK, "nothing", "unreached", "IndexError", "crash", "endless"}
    passed = (each.case.expected for each in tiny if each.verdict == "passed")
    return is_vague and not any(map(_is_a_journey, passed))


def _is_a_journey(answer: Any) -> bool:
    return len(answer) > 1 and any(map(any, answer)) if is_rows(answer) else bool(answer)


def _grader_error_message(judgements: Iterable[Judgement]) -> str:
    error = next(each for each in judgements if each.verdict == "grader_error")
    if error.case.hidden and error.outcome.lacking:  # the worker's words could quote the maze
        return "The wasm sandbox cannot run this code on a hidden case. Grade it on Linux."
    return error.message


def smallest_failure(judgements: Iterable[Judgement]) -> Judgement | None:
    failures = (each for each in judgements if each.verdict != "passed")
    return min(failures, key=lambda each: each.case.cells, default=None)


def to_example(exercise: Exercise, judgement: Judgement) -> Example:
    case, outcome = judgement.case, judgement.outcome
    maze, *ends = case.args
    written = repr(maze) if case.cells <= MAX_CALL_CELLS else "maze"
    got = judgement.got
    if len(answer_of(outcome)) > MAX_GOT_BYTES + 4 * len(case.answer):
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
