"""Extra calls on tiny mazes. They feed feedback, and never a score."""

from collections.abc import Sequence

from grader.course.bank import Case, Exercise
from grader.judge.run import run_cases
from grader.judge.verdict import Judgement
from grader.sandbox.outcome import raised, went_over
from grader.sandbox.runner import Limits, Runner

SECONDS = 0.25
STEPS = 100  # a right solver needs about 30
KEEP = 400  # bytes of printed output
SECOND_CALL_STEPS = 500


def probe(runner: Runner, exercise: Exercise, *, may_hang: bool) -> list[Judgement]:
    """The tiny mazes, and then the rooms if slowness is the only fault left to find.

    It waits for at most one timeout: a budget of steps stops the loops, and the clock is asked
    only to confirm the failure that will be shown.
    """

    def run(cases: Sequence[Case], steps: int = 0) -> list[Judgement]:
        return run_cases(runner, exercise, exercise.check, cases, Limits(SECONDS, KEEP, steps))

    judgements = run(exercise.tiny, STEPS if may_hang else 0)
    first = next((each for each in judgements if each.verdict != "passed"), None)
    if first and went_over(first.outcome, "steps") and not judgements[-1].outcome.ends_worker:
        [timed] = run([first.case])
        if raised(timed.outcome, RecursionError):
            judgements[judgements.index(first)] = timed
        elif timed.verdict != "over_limit":  # it only does a lot of work
            judgements = run(exercise.tiny)
    if may_hang and all(each.verdict == "passed" for each in judgements):
        judgements += run(exercise.rooms)
    return judgements


def second_call_differs(runner: Runner, exercise: Exercise, public: Sequence[Judgement]) -> bool:
    """Whether a maze that it solves when freshly loaded goes wrong when asked again."""
    verdicts = {each.verdict for each in public}
    if not exercise.function or "passed" not in verdicts or "over_limit" in verdicts:
        return False
    longest = sorted(exercise.tiny[:80], key=lambda case: len(case.answer))[-1:]
    limits = Limits(SECONDS, steps=SECOND_CALL_STEPS, fresh=False)
    twice = run_cases(runner, exercise, exercise.check, longest * 2, limits)
    return [each.verdict == "passed" for each in twice] == [True, False]
