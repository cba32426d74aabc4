"""Holds a submission to the exercise's rules about the code, by watching it on small cases."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.course.bank import Case, Exercise, Rule, total
from grader.frame import Frame
from grader.judge.run import task_of
from grader.judge.verdict import Judgement
from grader.result import Breach, ExerciseResult
from grader.sandbox.outcome import Answered, Outcome
from grader.sandbox.replies import Crash, crashed
from grader.sandbox.runner import Limits, Runner
from grader.text import count

MAX_CASES = 40
MAX_CELLS = 400
SECONDS = 20  # watching slows code down, and no rule may depend on a race with the clock
UNSEEN = "The rules about the code could not be checked: it does not run while it is watched."


class Observed(Struct):
    calls: dict[str, int] = {}
    first_uses: dict[str, tuple[str, int, str]] = {}
    is_whole: bool = False


def apply_rules(
    runner: Runner, exercise: Exercise, result: ExerciseResult, public: Sequence[Judgement]
) -> ExerciseResult:
    """Code that earns nothing is not watched: it may simply stop before it uses what it must."""
    if not exercise.rules or not result.score:
        return result
    required = [name for rule in exercise.rules for name in rule.require]
    forbidden = [name for rule in exercise.rules for name in rule.forbid]
    limits = Limits(SECONDS, observe="conduct", observe_with=[required, forbidden])
    outcomes = runner.run(task_of(exercise), _cases_to_watch(public), limits)
    seen = [_read(outcome) for outcome in outcomes]
    breaches = [
        Breach(rule.message or message, frame, rule.deduct)
        for rule in exercise.rules
        for message, frame in list(_broken(rule, seen, runner.source.files))[:1]
    ]
    if not all(each.is_whole for each in seen):
        breaches.append(Breach(UNSEEN))
    score = total([result.score, *(-breach.points for breach in breaches)])
    return replace(result, score=max(score, 0), breaches=tuple(breaches))


def _cases_to_watch(public: Sequence[Judgement]) -> list[Case]:
    answered = [each.case for each in public if isinstance(each.outcome, Answered)]
    answered.sort(key=lambda case: case.cells)
    small = [case for case in answered if case.cells <= MAX_CELLS] or answered[:1]
    return small[:: -(1 + len(small) // MAX_CASES)]  # evenly, from the largest down


def _read(outcome: Outcome) -> Observed:
    try:
        seen = msgspec.json.decode(outcome.observed, type=Observed)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return Observed()
    return replace(seen, is_whole=seen.is_whole and isinstance(outcome, Answered))


def _broken(
    rule: Rule, seen: Sequence[Observed], files: Mapping[str, str]
) -> Iterator[tuple[str, Frame | None]]:
    for name in rule.forbid:
        if place := next((each.first_uses[name] for each in seen if name in each.first_uses), None):
            frames = crashed(Crash("", "", [place], None, ""), files).frames
            yield (
                f"This exercise does not allow {name}, which your code uses.",
                next(iter(frames), None),
            )
    for name in rule.require:
        most = max((each.calls.get(name, 0) for each in seen), default=0)
        if most < rule.times and all(each.is_whole for each in seen):
            used = f"calls it at most {count(most, 'time')} a case" if most else "never calls it"
            yield f"This exercise must do its work with {name}, but your code {used}.", None
