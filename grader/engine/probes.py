"""Extra calls on tiny mazes. They feed feedback, and never a score."""

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.sandbox.remote import Options

from .trial import Trial

SECONDS = 0.25
STEPS = 4000  # lines; ten times what a right solver needs on the largest tiny maze
KEEP = 400  # bytes of printed output
SECOND_CALL_STEPS = 20_000


def run_tiny(trial: Trial, exercise: Exercise, *, may_hang: bool) -> list[Judgement]:
    """The tiny mazes, and then the rooms if slowness is the only fault left to find."""
    options = Options(SECONDS, KEEP, STEPS if may_hang else 0)
    judgements = trial.run(exercise, exercise.check, exercise.tiny, options)
    if may_hang and all(each.verdict == "passed" for each in judgements):
        judgements += trial.run(exercise, exercise.check, exercise.rooms, options._replace(steps=0))
    return judgements


def probe(trial: Trial, exercise: Exercise, *, may_hang: bool) -> list[Judgement]:
    """As `run_tiny`, but the clock must confirm a first failure that only ran out of steps."""
    judgements = run_tiny(trial, exercise, may_hang=may_hang)
    first = next((each for each in judgements if each.verdict != "passed"), None)
    if first is None or first.outcome.error != "steps" or judgements[-1].outcome.ends_worker:
        return judgements
    [timed] = trial.run(exercise, exercise.check, [first.case], Options(SECONDS, KEEP))
    if timed.verdict == "over_limit":
        return judgements
    if timed.outcome.error == "RecursionError":
        return [timed if each is first else each for each in judgements]
    return run_tiny(trial, exercise, may_hang=False)  # it only does a lot of work


def second_call_differs(trial: Trial, exercise: Exercise) -> bool:
    """Whether a maze that it solves when freshly loaded goes wrong when asked again."""
    cases = [case for case in exercise.tiny[-12:] if len(case.answer) > len(b"[[0,0],[0,1]]")]
    if not cases:
        return False
    options = Options(SECONDS, steps=SECOND_CALL_STEPS, fresh=False)
    first, *later = trial.run(exercise, exercise.check, [cases[-1]] * 2, options)
    return first.verdict == "passed" and any(each.verdict != "passed" for each in later)
