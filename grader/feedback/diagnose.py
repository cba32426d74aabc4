"""Finds the few known mistakes that together best explain a solver's symptoms.

Each sign on each maze is a clue. An explanation is a set of suspects, and it is charged for every
clue that it leaves unexplained, for every failure that it predicts in vain, and for its size. Of
the cheapest explanation, only the members that are beyond doubt are named: no hint is better than
a wrong hint.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import nsmallest
from operator import itemgetter
from typing import NamedTuple, TypeVar

from grader.course.bank import Fingerprint
from grader.result import Diagnosis

from .patterns import OK, Clue, Pattern, mazes_of, pattern_of
from .signs import NO_ANSWER, VAGUE, is_route, is_slip, spoils_search
from .symptoms import Symptom

T = TypeVar("T")

# What an explanation is charged.
FOR_CLUE = 3.0  # left unexplained; half as much on a maze that a suspect spoils in another way
FOR_VAGUE_CLUE = 2.0
FOR_FALSE_ALARM = 3.0  # a suspect should fail on a maze where the search went right
FOR_NEAR_ALARM = 0.5  # the search did go wrong there, but in another way
FOR_LUCK = 0.5  # a clue that a suspect explains only in some orders of neighbours
FOR_EXTRA_SUSPECT = 4.0

# What it takes to be named. These were tuned on tests/data/buggy_tuning.txt.
MAZES = 3  # on which it shows with no other bug at work
LEAD = 2.0  # over the best explanation without it
LEAD_PER_MYSTERY = 0.15
# At most so many, for each maze on which it shows:
FALSE_ALARMS = 0.14
LOOKALIKES = 0.25
MYSTERIES = 2

MOST = 0.6  # the share of mazes that counts as most of them
HOPELESS = 0.25  # a fingerprint is not weighed if the solver passes more of the mazes that it fails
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


@lru_cache(256)  # in a class, many students have the same bugs
def diagnose(
    symptoms: tuple[tuple[int, Symptom], ...],
    fingerprints: tuple[Fingerprint, ...],
    journeys: tuple[bool, ...],
) -> list[Cause]:
    """Each symptom comes with its maze's place in a fingerprint. `journeys` says of every tiny maze
    whether its answer takes any searching."""
    seen = dict(symptoms)
    if not any(seen.values()):
        return []
    evidence = _Evidence(seen, journeys)
    known = [
        (Diagnosis(each.mistake, each.hint), pattern_of(each.symptoms)) for each in fingerprints
    ]
    # Any number of bugs keep a search from ever getting anywhere, and they all look alike.
    unknown = [
        (None, pattern_of(" ".join(sign if is_one else f"{sign}|{OK}" for is_one in journeys)))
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
    def __init__(self, seen: Mapping[int, Symptom], journeys: Sequence[bool]) -> None:
        self.tried = frozenset(seen)
        self.journeys = self.tried & {maze for maze, is_one in enumerate(journeys) if is_one}
        self.clues = frozenset((maze, sign) for maze, signs in seen.items() for sign in signs)
        self.spoilt = mazes_of(clue for clue in self.clues if spoils_search(clue[1]))
        self.telling = frozenset(
            (maze, sign) for maze, sign in self.clues if sign not in VAGUE and not is_route(sign)
        )

    def shortlist(self, patterns: Iterable[tuple[Diagnosis | None, Pattern]]) -> list[_Suspect]:
        """Each mistake's best variants, if they explain more than they are charged."""
        passed, ceiling = self.tried - mazes_of(self.clues), self._charge([])
        variants: dict[Diagnosis | None, list[tuple[float, _Suspect]]] = defaultdict(list)
        for diagnosis, pattern in patterns:
            if len(pattern.fails & passed) > HOPELESS * len(pattern.fails & self.tried):
                continue
            if pattern.possible.isdisjoint(self.clues):
                continue
            suspect = self._suspect(diagnosis, pattern)
            if (charge := self._charge([suspect])) < ceiling:
                variants[diagnosis].append((charge, suspect))
        best = (nsmallest(MAX_VARIANTS, each, key=itemgetter(0)) for each in variants.values())
        return [suspect for some in best for _, suspect in some]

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
        pattern, others = suspect.pattern, _without(suspect, explanation)
        hidden = _union(each.pattern.spoils for each in others)
        open_clues = self.clues - _union(each.explains for each in others)
        # A slip of form shows through another bug. Nothing else can be trusted to.
        open_clues -= {clue for clue in open_clues if clue[0] in hidden and not is_slip(clue[1])}
        clues = frozenset(
            clue for clue in suspect.explains & open_clues if clue[0] not in suspect.alarms
        )
        shown, mysteries = mazes_of(clues), self._mysteries(explanation)
        # Orders of neighbours agree on many mazes, so most must be seen to tell them apart.
        enough = MOST * len(pattern.fails) if pattern.is_about_order else MAZES
        lookalikes = self._lookalikes(suspect, clues, open_clues) - hidden
        basis = len(shown)
        if _signs(clues) <= VAGUE:  # then what it gets right says as much as what it gets wrong
            basis = min(basis, len(self.journeys - hidden - pattern.spoils))
        runner_up = self._extended(others, _without(suspect, suspects))
        lead = self._charge(runner_up) - self._charge(explanation)
        is_proven = (
            len(shown) >= max(1, min(enough, len(pattern.fails)))
            and len(self._false_alarms(suspect, others)) <= FALSE_ALARMS * basis
            and len(lookalikes) <= LOOKALIKES * basis
            and len(mysteries - hidden) <= MYSTERIES * len(shown - mysteries)
            and lead >= LEAD + LEAD_PER_MYSTERY * len(mysteries)
        )
        return Cause(suspect.diagnosis, clues) if suspect.diagnosis and is_proven else None

    def _mysteries(self, explanation: list[_Suspect]) -> frozenset[int]:
        """The mazes that go wrong in a way that no known mistake explains."""
        unexplained = self.clues - _union(each.explains for each in explanation if each.diagnosis)
        return mazes_of(clue for clue in unexplained if not is_route(clue[1]))

    def _false_alarms(self, suspect: _Suspect, others: list[_Suspect]) -> frozenset[int]:
        """Its alarms that no other bug can excuse."""
        if suspect.pattern.is_about_order:  # a legal path by another route is always against it
            return suspect.alarms - self.spoilt
        theirs = _signs(_union(each.explains for each in others)) - _signs(suspect.explains)
        if suspect.pattern.is_about_form:
            theirs, others = NO_ANSWER, [each for each in others if each.diagnosis]
        excused = self.spoilt & mazes_of(clue for clue in self.clues if clue[1] in theirs)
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
            + (self._weight(unexplained) + self._weight(in_clear_view)) / 2
        )

    def _weight(self, clues: frozenset[Clue]) -> float:
        telling = len(clues & self.telling)
        return FOR_CLUE * telling + FOR_VAGUE_CLUE * (len(clues) - telling)


def _signs(clues: Iterable[Clue]) -> set[str]:
    return {sign for _, sign in clues}


def _union(sets: Iterable[frozenset[T]]) -> frozenset[T]:
    return frozenset().union(*sets)


def _without(suspect: _Suspect, suspects: list[_Suspect]) -> list[_Suspect]:
    """Without any variant of its mistake."""
    return [each for each in suspects if each.diagnosis != suspect.diagnosis]
