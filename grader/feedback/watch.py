"""Runs the failure that is shown once more, under the worker's observer, for its replay, what it
prints, the values on the line that crashed, and the loop that does not end."""

from contextlib import suppress
from typing import Annotated, Literal
from zlib import crc32

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from grader.course.bank import Case, Exercise
from grader.judge.run import task_of
from grader.judge.verdict import Judgement
from grader.result import Example
from grader.sandbox.outcome import Crashed, Outcome, answer_of, is_endless, went_over
from grader.sandbox.replies import locate
from grader.sandbox.runner import Limits, Runner
from grader.text import one_line
from grader.trace import Name, Trace

from .recording import up_to_its_repeat, with_listings

SECONDS = 2.0
MOST_CELLS = 400  # of a maze that is replayed
MOST_DATA = 4000  # bytes of a case's own data, such as a list of calls
STEPS = 600  # that are recorded for feedback: most searches of a 5x5 maze
MOST_BYTES_PER_STEP = 150  # an honest worker stops well short of this
LINES_PER_CELL = 100  # after which endless code is stopped; a right solver needs about 30
ENDLESS_STEPS_PER_CELL = 120  # that are recorded of it: enough to see it go round several times
KEEP = 4000  # bytes of printed output
Coordinate = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Observation(Struct):
    trace: Trace
    culprit: tuple[Literal["loop", "recursion", "wait"], Name, int, Name] | None
    values: Annotated[list[tuple[Name, Name]], Meta(max_length=8)] = []
    cell: tuple[Coordinate, Coordinate] | None = None  # that an IndexError was about


def name_of(case: Case) -> str:
    """A tiny maze is named for what it is, so the name outlasts any change to the list of them."""
    size = "{}x{}-".format(*case.maze.size) if case.maze.rows else ""
    return case.name or f"tiny-{size}{crc32(repr(case.args).encode()) % 0x100000:05x}"


def watch(
    runner: Runner, exercise: Exercise, judgement: Judgement, example: Example, steps: int = STEPS
) -> Example:
    """With all that a second run adds. What it shows a student must come from a runner that has
    seen no hidden maze."""
    case, first = judgement.case, judgement.outcome
    limits = _limits(runner, judgement, steps)
    if limits is None:
        return example
    [again] = runner.run(task_of(exercise), [case], limits)
    if not _is_the_same(first, again):  # a replay of some other run would mislead
        return example
    is_cut = len(again.printed.encode()) >= KEEP
    if len(example.printed) < len(again.printed):
        example = replace(example, printed=again.printed, is_printed_cut=is_cut)
    seen = _read(again.observed, steps)
    if seen is None:
        return example
    if seen.trace.steps:
        trace = replace(seen.trace, is_printed_cut=is_cut)
        trace = with_listings(trace, runner.source.files)
        trace = up_to_its_repeat(trace, *seen.culprit[1:3]) if seen.culprit else trace
        example = replace(example, trace=trace)
    return _with_culprit(example, seen, runner.source.files)


def _limits(runner: Runner, judgement: Judgement, steps: int) -> Limits | None:
    """None if there is nothing more to learn."""
    case, outcome = judgement.case, judgement.outcome
    if judgement.verdict in ("not_attempted", "grader_error") or went_over(outcome, "idle"):
        return None
    if case.maze.area <= MOST_CELLS and len(case.data) <= MOST_DATA:
        budget, recorded = 0, 0 if case.hidden else steps
        if is_endless(outcome):
            budget = LINES_PER_CELL
            recorded = min(recorded, ENDLESS_STEPS_PER_CELL * max(2, case.maze.area))
        return Limits(SECONDS, KEEP, budget, observe="trace", observe_with=recorded)
    if isinstance(outcome, Crashed):
        return Limits(SECONDS, KEEP, observe="trace", observe_with=0)
    may_print = any("print" in text or "write" in text for text in runner.source.files.values())
    budget = 1 if is_endless(outcome) else 0  # enough to see how its printing begins
    return Limits(SECONDS, KEEP, budget) if may_print else None


def _is_the_same(first: Outcome, again: Outcome) -> bool:
    if is_endless(first):
        return is_endless(again)
    return (answer_of(first), first.frames) == (answer_of(again), again.frames)


def _read(observed: bytes, steps: int) -> Observation | None:
    if len(observed) <= MOST_BYTES_PER_STEP * steps:
        with suppress(ValueError, RecursionError):
            seen = msgspec.json.decode(observed, type=Observation)
            return replace(seen, trace=replace(seen.trace, is_endless=False, repeats_from=None))
    return None


def _with_culprit(example: Example, seen: Observation, files: dict[str, str]) -> Example:
    if seen.culprit and (frame := locate(files, *seen.culprit[1:])):
        line = f"line {frame.line}" + (f" of cell {frame.cell}" if frame.cell else "")
        sentences = {
            "loop": f"It keeps going round the loop on {line}.",
            "recursion": f"The call on {line} keeps leading back to {frame.function}.",
            "wait": f"On {line} it waits for ever, as `get` does when a Queue is empty.",
        }
        stop = "" if example.message.endswith(".") else "."
        message = f"{example.message}{stop} {sentences[seen.culprit[0]]}"
        return replace(example, message=message, frames=(frame,))
    if not example.frames:
        return example
    values = tuple((one_line(name), one_line(text)) for name, text in seen.values)
    frames = (*example.frames[:-1], replace(example.frames[-1], values=values))
    return replace(example, frames=frames, wrong_cell=example.wrong_cell or seen.cell)
