"""One outcome in, one judgement out."""

from contextlib import suppress
from math import ceil
from typing import Any, NamedTuple

from grader.course.bank import Case, Exercise
from grader.course.marks import NO_MARKS, GroupMarks
from grader.result import Verdict
from grader.sandbox.outcome import Answered, Crashed, Missing, Outcome, answer_of, raised
from grader.text import count

from .answer import Unreadable, read_answer
from .checks import Check, Fault
from .near_miss import NearMiss, answer_fault, near_miss


class Judgement(NamedTuple):
    case: Case
    outcome: Outcome
    verdict: Verdict
    fault: Fault | None = None  # of the answer as it was given
    credit: float = 0  # the share of the case's points that it earns
    miss: NearMiss | None = None  # of a wrong answer, even where near misses earn nothing

    @property
    def got(self) -> Any:
        """Read again when wanted: hundreds of parsed wrong answers could fill the memory."""
        with suppress(Unreadable):
            return read_answer(answer_of(self.outcome))
        return None

    @property
    def message(self) -> str:
        return self.fault.message if self.fault else self.outcome.message

    @property
    def slips(self) -> tuple[str, ...]:
        return self.miss.slips if self.miss else ()

    @property
    def repaired(self) -> Any:
        """The answer with its slips of form undone."""
        return read_answer(self.miss.repaired) if self.miss and self.slips else self.got

    @property
    def remaining(self) -> Fault | None:
        """What is wrong with the repaired answer."""
        return self.miss.remaining if self.miss else self.fault


def judge(
    exercise: Exercise, check: Check, case: Case, outcome: Outcome, marks: GroupMarks = NO_MARKS
) -> Judgement:
    judgement = _judge(exercise, check, case, outcome, marks)
    if outcome.lacking and judgement.verdict != "passed":
        message = (
            f"The wasm sandbox cannot run this code ({outcome.lacking}). "
            "Grade it on Linux with `--sandbox native`."
        )
        return Judgement(case, outcome, "grader_error", Fault("lacking", message))
    return _with_effort(judgement, marks) if marks.effort else judgement


def _judge(
    exercise: Exercise, check: Check, case: Case, outcome: Outcome, marks: GroupMarks
) -> Judgement:
    if isinstance(outcome, Missing):
        return Judgement(case, outcome, "not_attempted")
    if raised(outcome, NotImplementedError):
        name = exercise.function or "Your program"
        message = f"{name} is not written yet: it raises NotImplementedError."
        return Judgement(case, outcome, "not_attempted", Fault("unwritten", message))
    if not isinstance(outcome, Answered):
        return Judgement(case, outcome, "crashed" if isinstance(outcome, Crashed) else "over_limit")
    if outcome.answer == case.answer:  # `verify` proves that the reference's answers pass
        return Judgement(case, outcome, "passed", credit=1)
    try:
        got = read_answer(outcome.answer)
    except Unreadable as error:
        return Judgement(case, outcome, "bad_format", Fault("format", str(error)))
    fault = answer_fault(exercise, check, case, got)
    if fault is None:
        return Judgement(case, outcome, "passed", credit=1)
    if fault.kind == "broken-check":
        return Judgement(case, outcome, "grader_error", fault)
    miss = near_miss(exercise, check, case, marks, got, fault)
    verdict: Verdict = "bad_format" if fault.kind == "format" else "wrong_answer"
    credit = miss.keeps if exercise.near_misses else fault.keeps
    return Judgement(case, outcome, verdict, fault, credit, miss)


def _with_effort(judgement: Judgement, marks: GroupMarks) -> Judgement:
    asked, needed = len(set(judgement.outcome.asked)), len(judgement.case.needed)
    # One more than the multiple, for a search that asks before it tests for the goal.
    tiers = [(tier.keeps, ceil(tier.times * needed) + 1) for tier in marks.effort]
    keeps = max((keeps for keeps, most in tiers if asked <= most), default=0)
    if keeps == 1 or judgement.verdict != "passed":
        return judgement._replace(credit=judgement.credit * keeps)
    message = (
        f"Your answer is right, but you asked for the successors of {count(asked, 'cell')}. "
        f"Full marks allow {max(tiers)[1]}."
    )
    return Judgement(
        judgement.case, judgement.outcome, "over_limit", Fault("effort", message), keeps
    )
