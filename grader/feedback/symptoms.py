"""A symptom is the set of signs that one call showed: none, if it passed."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.course.bank import Case, Exercise
from grader.judge.checks import is_rows
from grader.judge.verdict import Judgement
from grader.sandbox.outcome import Answered, Crashed, Outcome, answer_of, is_endless

from .signs import CRASH, ENDLESS, NOTHING, answer_signs, spoils_search

Symptom = frozenset[str]

HABIT = 3  # mazes with no path, on which a solver must do the same for that to be its habit
_TELLING_ERRORS = ("IndexError", "NameError", "UnboundLocalError", "AttributeError", "SyntaxError")
_PYTHON_2 = ("Missing parentheses in call to", "'xrange' is not", "'raw_input' is not", "'Queue'")
_RETURNS_A_VALUE = re.compile(r"\breturn[ (]+(?!None\b|print\b)\S")
_LOOPS_OR_CALLS = re.compile(r"\n.*\b(while |for |(?!print\b)\w+\()")
_USES_WHAT_REVERSE_GIVES = re.compile(r"(\breturn|=) *[\w.]+\.reverse\(\)")


class Probe(NamedTuple):
    """One call on a tiny maze."""

    case: Case
    outcome: Outcome
    symptom: Symptom


Probes = dict[int, Probe]  # by the case's place among the tiny mazes and then the rooms


def symptom(exercise: Exercise, judgement: Judgement) -> Symptom:
    outcome = judgement.outcome
    if judgement.verdict == "passed":
        return frozenset()
    if is_endless(outcome):
        return frozenset({ENDLESS})
    if not isinstance(outcome, Answered):
        return frozenset({_crash(outcome) if isinstance(outcome, Crashed) else "missing"})
    signs = answer_signs(exercise, judgement.case, outcome.answer)
    return frozenset(signs or {judgement.fault.kind if judgement.fault else "wrong"})


def read_together(exercise: Exercise, probes: Probes, code: str) -> Probes:
    """Some symptoms mean something else beside those of the other mazes, or beside the code."""
    probes = _with_sign(probes, _given_up(probes), NOTHING)
    unanswered = [place for place, each in probes.items() if NOTHING in each.symptom]
    has_answers = any(
        answer_of(outcome) and NOTHING not in signs and is_journey(exercise, case)
        for case, outcome, signs in probes.values()
    )
    if has_answers:
        return probes
    return _with_sign(probes, unanswered, _why_nothing([probes[at] for at in unanswered], code))


def is_journey(exercise: Exercise, case: Case) -> bool:
    """Whether its answer takes any searching. None does not, nor a matrix with no distances."""
    answer = case.expected
    if exercise.answer == "grid" and is_rows(answer):
        return any(type(value) is int and value > 0 for row in answer for value in row)
    return bool(answer) and (exercise.answer != "path" or len(answer) > 1)


def _with_sign(probes: Probes, places: Sequence[int], sign: str) -> Probes:
    return probes | {at: probes[at]._replace(symptom=frozenset({sign})) for at in places}


def _crash(crash: Crashed) -> str:
    if any(words in crash.message for words in _PYTHON_2):
        return "python-2"
    if crash.error in ("IndentationError", "TabError"):
        return "indentation"
    return crash.error if crash.error in _TELLING_ERRORS and not _has_run_out(crash) else CRASH


def _has_run_out(crash: Crashed) -> bool:
    """As from an empty stack or queue, or from asking how an end was reached that was not."""
    if crash.error != "IndexError":
        return crash.error == "KeyError"
    reads_the_top = any(re.search(r"\[-1\](?!\[)", frame.source) for frame in crash.frames[-1:])
    return reads_the_top or "empty" in crash.message


def _given_up(probes: Mapping[int, Probe]) -> list[int]:
    """A solver may crash, hang or return [start] whenever there is no path. On these mazes there is
    one, and it does the same. So it found none, and that is the symptom."""
    habit = _habit([each for each in probes.values() if each.case.expected is None])
    found = [each.symptom for each in probes.values() if _gets_through(each)]
    if not habit or not found:
        return []
    slips = frozenset().union(*found)  # [start] may be a path with its end left out
    return [
        place
        for place, each in probes.items()
        if each.case.expected and not each.symptom <= slips and _last_resort(each) == habit
    ]


def _habit(no_path: Sequence[Probe]) -> object:
    """It must show where the start is walled in too: there, no search can go wrong on the way."""
    walled_in = [each for each in no_path if not each.case.maze.successors(each.case.maze.start)]
    plausible = {resort for each in walled_in if (resort := _last_resort(each))}
    counts = Counter(filter(plausible.__contains__, map(_last_resort, no_path)))
    return next((resort for resort, times in counts.most_common(1) if times >= HABIT), None)


def _last_resort(probe: Probe) -> object:
    """What it did, if code may do that when its search has found nothing."""
    outcome, maze = probe.outcome, probe.case.maze
    if is_endless(outcome):
        return ENDLESS
    if isinstance(outcome, Crashed):
        return _has_run_out(outcome) and outcome.frames[-1:]
    start, end = b"[%d,%d]" % maze.start, b"[%d,%d]" % maze.end
    stubs = {b"[%s]" % start: "start", b"[%s]" % end: "end", b"[%s,%s]" % (start, end): "both"}
    return (stubs | {b"0": "zero"}).get(answer_of(outcome))


def _gets_through(probe: Probe) -> bool:
    """Whether it finds a path of more than a step."""
    is_long = len(re.findall(rb"\d+", answer_of(probe.outcome))) > 4
    return is_long and not any(map(spoils_search, probe.symptom))


def _why_nothing(unanswered: Sequence[Probe], code: str) -> str:
    """For a solver that returns only None. So does a search that never arrives, and it takes more
    than that to tell why."""
    if _USES_WHAT_REVERSE_GIVES.search(code):
        return "none-from-reverse"
    if len({each.outcome.printed for each in unanswered}) <= 2:
        return NOTHING
    digits = [
        (re.sub(r"\D", "", each.case.answer.decode()), re.sub(r"\D", "", each.outcome.printed))
        for each in unanswered
        if each.case.cells > 4
    ]
    matches = sum(answer in shown and len(shown) < len(answer) + 4 for answer, shown in digits)
    never_returns = _LOOPS_OR_CALLS.search(code) and not _RETURNS_A_VALUE.search(code)
    return "printed" if never_returns or matches > len(digits) / 2 else NOTHING
