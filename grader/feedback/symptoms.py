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
    went_over,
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
    """A solver may crash or hang whenever there is no path. Where it does just the same though
    there is one, it may only have found none. Its crash there is no evidence of a second crash."""
    endings = {place: _ending(each.outcome) for place, each in tried.items()}
    no_path = Counter(endings[place] for place, each in tried.items() if each.case.expected is None)
    answered = no_path.pop(None, 0)
    ending, count = max(no_path.items(), key=lambda item: item[1], default=(None, 0))
    others = {place: endings[place] for place, each in tried.items() if each.case.expected}
    if count < max(5, 9 * answered) or not any(_is_found(tried[place]) for place in others):
        return []
    return [place for place in others if others[place] == ending]


def _is_found(judgement: Judgement) -> bool:
    """Whether it got through a maze that takes more than a step."""
    is_far = isinstance(judgement.case.expected, list) and len(judgement.case.expected) > 2
    return is_far and isinstance(judgement.outcome, Answered)


def _ending(outcome: Outcome) -> object:
    """Of a call that may have run out of cells to try. None for any other."""
    if went_over(outcome, "steps"):
        return "endless"
    return outcome.frames[-1:] if raised(outcome, IndexError) or raised(outcome, KeyError) else None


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
