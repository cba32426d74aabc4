"""A symptom is the set of signs that one call showed. A fingerprint spells out one for each maze.

In that spelling a space separates mazes, `|` the orders of neighbours, and `+` signs.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from grader.course.bank import Exercise
from grader.judge.verdict import Judgement
from grader.sandbox.outcome import (
    Answered,
    Crashed,
    Outcome,
    answer_of,
    is_endless,
    raised,
)

from .signs import NOTHING, answer_signs

Symptom = frozenset[str]

OK = "."
# Many different bugs give these.
VAGUE = {"IndexError", "crash", "endless", NOTHING, "unreached", "low", "high"}
_PYTHON_2 = ("Missing parentheses in call to", "'xrange' is not", "'raw_input' is not", "'Queue'")
_TYPOS = ("NameError", "UnboundLocalError", "AttributeError", "SyntaxError")


def symptoms(
    exercise: Exercise, tried: Mapping[int, Judgement], has_return: bool = True
) -> dict[int, Symptom]:
    """`has_return` says whether the function has a `return` with a value anywhere in it."""
    seen = {place: symptom(exercise, judgement) for place, judgement in tried.items()}
    unanswered = [judgement for place, judgement in tried.items() if NOTHING in seen[place]]
    has_answers = any(
        NOTHING not in seen[place] and answer_of(each.outcome) and each.case.expected
        for place, each in tried.items()
    )
    if has_answers or not _prints_instead(unanswered, has_return):
        return seen
    return {
        place: frozenset({"printed"}) if NOTHING in signs else signs
        for place, signs in seen.items()
    }


def symptom(exercise: Exercise, judgement: Judgement) -> Symptom:
    case, outcome = judgement.case, judgement.outcome
    if judgement.verdict == "passed":
        return frozenset()
    if is_endless(outcome):
        return frozenset({"endless"})
    if not isinstance(outcome, Answered):
        return frozenset({_crash(outcome) if isinstance(outcome, Crashed) else "missing"})
    is_exact = exercise.check == "exact"
    signs = answer_signs(exercise.answer, is_exact, case.maze, case.expected, judgement.got)
    return frozenset(signs or {judgement.fault.kind if judgement.fault else "wrong"})


def spell(runs: Sequence[Mapping[int, Symptom]]) -> str:
    """The runs are of one mistake, in different orders of neighbours."""

    def word(place: int) -> str:
        options = ("+".join(sorted(run.get(place, ()))) or OK for run in runs)
        return "|".join(dict.fromkeys(options))

    return " ".join(map(word, range(max(map(len, runs)))))


def read_word(word: str) -> list[Symptom]:
    """The symptom in each order of neighbours, the task's first."""
    return [frozenset(option.split("+")) - {OK} for option in word.split("|")]


def given_up(tried: Mapping[int, Judgement]) -> list[int]:
    """A solver may crash whenever there is no path. On these mazes there is one, and it crashes on
    the same line. It may only have found none, so they are no evidence of a second crash."""
    no_path = [each.outcome for each in tried.values() if each.case.expected is None]
    answered = sum(isinstance(outcome, Answered) for outcome in no_path)
    lines = Counter(outcome.frames[-1:] for outcome in no_path if _has_run_out(outcome))
    line, count = max(lines.items(), key=lambda item: item[1], default=((), 0))
    if count < max(5, 9 * answered) or not any(map(_gets_through, tried.values())):
        return []
    return [
        place
        for place, (case, outcome, *_) in tried.items()
        if case.expected and _has_run_out(outcome) and outcome.frames[-1:] == line
    ]


def _has_run_out(outcome: Outcome) -> bool:
    """As from an empty stack, or from asking how the end was reached."""
    return raised(outcome, IndexError) or raised(outcome, KeyError)


def _gets_through(judgement: Judgement) -> bool:
    """Whether it finds a path of more than a step."""
    expected, got = judgement.case.expected, judgement.repaired
    return all(isinstance(path, list) and len(path) > 2 for path in (expected, got))


def _prints_instead(unanswered: Sequence[Judgement], has_return: bool) -> bool:
    """A solver that never finds a path, and prints as it goes, also returns only None."""
    if len({each.outcome.printed for each in unanswered}) <= 2:
        return False
    digits = [
        (re.sub(r"\D", "", each.case.answer.decode()), re.sub(r"\D", "", each.outcome.printed))
        for each in unanswered
        if each.case.cells > 4
    ]
    matches = sum(answer in shown and len(shown) < len(answer) + 4 for answer, shown in digits)
    return not has_return or matches > 0.5 * len(digits)


def _crash(crash: Crashed) -> str:
    if any(words in crash.message for words in _PYTHON_2):
        return "python-2"
    if crash.error in ("IndentationError", "TabError"):
        return "indentation"
    if crash.error == "IndexError" and "empty" not in crash.message:  # not a pop from an empty list
        return crash.error
    return crash.error if crash.error in _TYPOS else "crash"
