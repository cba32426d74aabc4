"""One outcome in, one judgement out."""

from contextlib import suppress
from typing import Any, NamedTuple

from grader.course.bank import Case, Exercise
from grader.result import Verdict
from grader.sandbox.outcome import Answered, Crashed, Missing, Outcome, answer_of, raised

from .answer import Unreadable, read_answer
from .checks import Check, Fault
from .schema import schema_fault


class Judgement(NamedTuple):
    case: Case
    outcome: Outcome
    verdict: Verdict
    fault: Fault | None = None

    @property
    def got(self) -> Any:
        """Read again when wanted: hundreds of parsed wrong answers could fill the memory."""
        with suppress(Unreadable):
            return read_answer(answer_of(self.outcome))
        return None

    @property
    def message(self) -> str:
        return self.fault.message if self.fault else self.outcome.message


def judge(exercise: Exercise, check: Check, case: Case, outcome: Outcome) -> Judgement:
    if isinstance(outcome, Answered) and outcome.answer == case.answer:
        return Judgement(case, outcome, "passed")  # and fits the schema, as the reference's did
    judgement = _judge(exercise, check, case, outcome)
    if outcome.lacking and judgement.verdict != "passed":
        message = (
            f"The wasm sandbox cannot run this code ({outcome.lacking}). "
            "Grade it on Linux with `--sandbox native`."
        )
        return Judgement(case, outcome, "grader_error", Fault("lacking", message))
    return judgement


def _judge(exercise: Exercise, check: Check, case: Case, outcome: Outcome) -> Judgement:
    if isinstance(outcome, Missing):
        return Judgement(case, outcome, "not_attempted")
    if raised(outcome, NotImplementedError):
        message = f"{exercise.function} is not written yet: it raises NotImplementedError."
        return Judgement(case, outcome, "not_attempted", Fault("unwritten", message))
    if not isinstance(outcome, Answered):
        return Judgement(case, outcome, "crashed" if isinstance(outcome, Crashed) else "over_limit")
    try:
        got = read_answer(outcome.answer)
    except Unreadable as error:
        return Judgement(case, outcome, "bad_format", Fault("format", str(error)))
    if message := schema_fault(exercise.schema, got, cells=exercise.answer == "path"):
        return Judgement(case, outcome, "bad_format", Fault("format", message))
    fault = check(case.maze, case.expected, got)
    if fault and fault.kind == "broken-check":
        return Judgement(case, outcome, "grader_error", fault)
    return Judgement(case, outcome, "wrong_answer" if fault else "passed", fault)
