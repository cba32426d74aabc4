"""Finds the few known mistakes that together best explain a solver's symptoms.

Each sign on each maze is a clue. An explanation is a set of suspects, and it is charged for every
clue that it leaves unexplained, for every failure that it predicts in vain, and for its size. Of
the cheapest explanation, only the members that are beyond doubt are named: no hint is better than
a wrong hint.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from grader.course.bank import Fingerprint
from grader.result import Diagnosis

from .patterns import Clue, Pattern, mazes_of, pattern_of
from .signs import is_route, is_slip, spoils_search
from .symptoms import OK, VAGUE, Symptom

T = TypeVar("T")

# What an explanation is charged.
FOR_CLUE = 3.0  # left unexplained; half as much on a maze that a suspect spoils in another way
FOR_VAGUE_CLUE = 2.0
FOR_FALSE_ALARM = 3.0  # a suspect should fail on a maze where the search went right
FOR_NEAR_ALARM = 0.5  # the search did go wrong there, but in another way
FOR_LUCK = 0.5  # a clue that a suspect explains only in some orders of neighbours
FOR_EXTRA_SUSPECT = 4.0

# What it takes to be named.
LEAD = 2.0  # over the best explanation without it
LEAD_PER_MYSTERY = 0.15  # and more for each failure that no known mistake explains
MAZES = 3  # on which it is seen with no other bug at work
HIT_RATE = 0.88  # of the mazes on which it should show
COVERAGE = 0.8  # of the mazes that show its signs, and that no other suspect accounts for
MOST = 0.6  # the share of mazes that counts as most of them

MAX_FALSE_ALARMS = 0.25  # as a share: past this a fingerprint is not worth weighing
MAX_VARIANTS = 3  # of one mistake, that are weighed


class Cause(NamedTuple):
    diagnosis: Diagnosis
    clues: frozenset[Clue]  # those that show it with no other bug at work


class _Suspect(NamedTuple):
    """A pattern, held against one solver."""

    diagnosis: Diagnosis | None  # None stands for a bug that has no file
    pattern: Pattern
    explains: frozenset[Clue]
    clouds: frozenset[Clue]  # the clues on the mazes that it spoils
    alarms: frozenset[int]  # mazes on which it should show, and does not
    charge: float


def diagnose(
    seen: Mapping[int, Symptom], fingerprints: Sequence[Fingerprint], journeys: Sequence[bool]
) -> list[Cause]:
    """`seen` holds the mazes that were tried, by their place in a fingerprint. `journeys` says of
    each whether its answer takes any searching."""
    if not any(seen.values()):
        return []
    evidence = _Evidence(seen)
    known = [(Diagnosis(each.mistake, each.hint), each.symptoms) for each in fingerprints]
    # Any number of bugs keep a search from ever getting anywhere, and they all look alike.
    unknown = [
        (None, " ".join(sign if is_journey else f"{sign}|{OK}" for is_journey in journeys))
        for sign in sorted(VAGUE & _signs(evidence.clues))
    ]
    suspects = evidence.shortlist([*unknown, *known])
    explanation = evidence.cheapest_explanation(suspects)
    named = [
        (suspect.pattern, cause)
        for suspect in explanation
        if (cause := evidence.proven(suspect, explanation, suspects))
    ]
    # Behind a bug that spoils most mazes, too little is seen to be sure of any but a slip of form.
    for pattern, _ in named:
        if len(pattern.spoils & evidence.tried) > MOST * len(seen):
            return [cause for other, cause in named if other is pattern or other.is_about_form]
    return [cause for _, cause in named]


class _Evidence:
    def __init__(self, seen: Mapping[int, Symptom]) -> None:
        self.tried = frozenset(seen)
        self.clues = frozenset((maze, sign) for maze, signs in seen.items() for sign in signs)
        self.failed = mazes_of(self.clues)
        self.spoilt = mazes_of(clue for clue in self.clues if spoils_search(clue[1]))
        self.weights = {
            (maze, sign): FOR_VAGUE_CLUE if sign in VAGUE or is_route(sign) else FOR_CLUE
            for maze, sign in self.clues
        }

    def shortlist(self, fingerprints: Iterable[tuple[Diagnosis | None, str]]) -> list[_Suspect]:
        """Each mistake's best variants, if they explain more than they are charged."""
        variants: dict[Diagnosis | None, list[_Suspect]] = defaultdict(list)
        for diagnosis, symptoms in fingerprints:
            pattern = pattern_of(symptoms)
            fails = pattern.fails & self.tried
            if len(fails - self.failed) <= MAX_FALSE_ALARMS * len(fails):
                variants[diagnosis].append(self._suspect(diagnosis, pattern))
        best = (sorted(each, key=self._charge_alone)[:MAX_VARIANTS] for each in variants.values())
        ceiling = self._charge([])
        return [each for some in best for each in some if self._charge_alone(each) < ceiling]

    def cheapest_explanation(self, suspects: list[_Suspect]) -> list[_Suspect]:
        """Adds, drops or replaces one suspect at a time, for as long as that helps."""
        explanation: list[_Suspect] = []
        while True:
            bases = [explanation, *(_without(each, explanation) for each in explanation)]
            best = min((self._extended(base, suspects) for base in bases), key=self._charge)
            if self._charge(best) >= self._charge(explanation):
                return explanation
            explanation = best

    def proven(
        self, suspect: _Suspect, explanation: list[_Suspect], suspects: list[_Suspect]
    ) -> Cause | None:
        others = _without(suspect, explanation)
        hidden = _union(each.pattern.spoils for each in others)
        open_clues = self.clues - _union(each.explains for each in others)
        # A slip of form shows through another bug. Nothing else can be trusted to.
        open_clues -= {clue for clue in open_clues if clue[0] in hidden and not is_slip(clue[1])}
        clues = frozenset(
            clue for clue in suspect.explains & open_clues if clue[0] not in suspect.alarms
        )
        shown, predicted = len(mazes_of(clues)), len(suspect.pattern.fails)
        # Orders of neighbours agree on many mazes, so most must be seen to tell them apart.
        enough = MOST * predicted if suspect.pattern.is_about_order else min(MAZES, predicted)
        is_proven = (
            shown >= max(1, enough)
            and shown >= HIT_RATE * (shown + len(self._false_alarms(suspect, others)))
            and shown
            >= COVERAGE * (shown + len(self._lookalikes(suspect, clues, open_clues) - hidden))
            and self._has_clear_lead(suspect, explanation, suspects)
        )
        return Cause(suspect.diagnosis, clues) if suspect.diagnosis and is_proven else None

    def _false_alarms(self, suspect: _Suspect, others: list[_Suspect]) -> frozenset[int]:
        """Its alarms that no other bug can excuse."""
        if suspect.pattern.is_about_order:  # a legal path by another route is always against it
            return suspect.alarms - self.spoilt
        theirs = _signs(_union(each.explains for each in others)) - _signs(suspect.explains)
        excused = self.spoilt
        if not suspect.pattern.is_about_form:
            excused &= mazes_of(clue for clue in self.clues if clue[1] in theirs)
        return suspect.alarms - excused - _union(each.pattern.spoils for each in others)

    def _lookalikes(
        self, suspect: _Suspect, clues: frozenset[Clue], open_clues: frozenset[Clue]
    ) -> frozenset[int]:
        """The mazes that show its signs, where it cannot be the reason."""
        signs = _signs(clues)
        return mazes_of(
            (maze, sign)
            for maze, sign in open_clues - suspect.explains
            if sign in signs or (suspect.pattern.is_about_order and is_route(sign))
        )

    def _has_clear_lead(
        self, suspect: _Suspect, explanation: list[_Suspect], suspects: list[_Suspect]
    ) -> bool:
        rivals = _without(suspect, suspects)
        runner_up = self._extended(_without(suspect, explanation), rivals)
        unexplained = self.clues - _union(each.explains for each in explanation if each.diagnosis)
        mysteries = mazes_of(clue for clue in unexplained if not is_route(clue[1]))
        lead = self._charge(runner_up) - self._charge(explanation)
        return lead >= LEAD + LEAD_PER_MYSTERY * len(mysteries)

    def _suspect(self, diagnosis: Diagnosis | None, pattern: Pattern) -> _Suspect:
        explains = pattern.possible & self.clues
        missing = mazes_of(pattern.certain - self.clues) | (pattern.fails - mazes_of(explains))
        alarms = missing & self.tried
        clouds = frozenset(clue for clue in self.clues if clue[0] in pattern.spoils)
        charge = (
            FOR_FALSE_ALARM * len(alarms - self.spoilt)
            + FOR_NEAR_ALARM * len(alarms & self.spoilt)
            + FOR_LUCK * len(explains - pattern.certain)
        )
        return _Suspect(diagnosis, pattern, explains, clouds, alarms, charge)

    def _extended(self, base: list[_Suspect], suspects: list[_Suspect]) -> list[_Suspect]:
        """With the one further suspect that helps most, if any does."""
        named = {each.diagnosis for each in base}
        larger = ([*base, each] for each in suspects if each.diagnosis not in named)
        return min([base, *larger], key=self._charge)

    def _charge(self, explanation: list[_Suspect]) -> float:
        unexplained = self.clues.difference(*(each.explains for each in explanation))
        in_clear_view = unexplained.difference(*(each.clouds for each in explanation))
        return (
            sum(each.charge for each in explanation)
            + FOR_EXTRA_SUSPECT * len(explanation[1:])
            + sum(self.weights[clue] for clue in (*unexplained, *in_clear_view)) / 2
        )

    def _charge_alone(self, suspect: _Suspect) -> float:
        return self._charge([suspect])


def _signs(clues: Iterable[Clue]) -> set[str]:
    return {sign for _, sign in clues}


def _union(sets: Iterable[frozenset[T]]) -> frozenset[T]:
    return frozenset().union(*sets)


def _without(suspect: _Suspect, suspects: list[_Suspect]) -> list[_Suspect]:
    """Without any variant of its mistake."""
    return [each for each in suspects if each.diagnosis != suspect.diagnosis]
