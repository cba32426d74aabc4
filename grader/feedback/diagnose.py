"""Finds the few known mistakes that together best explain a solver's symptoms.

An explanation is a set of suspects. It is charged for every clue that it leaves unexplained, for
every failure that it predicts in vain, and for its size. Of the cheapest explanation, only the
members that are beyond doubt are named: no hint is better than a wrong hint.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import nsmallest
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from grader.course.bank import Fingerprint
from grader.result import Diagnosis

from .clues import Clues, Evidence, union
from .patterns import Mazes, Pattern, pattern_of
from .signs import NO_ANSWER, VAGUE, is_route, is_slip, spoils_search
from .symptoms import Symptom

# What an explanation is charged.
FOR_CLUE = 3.0  # left unexplained; half as much on a maze that a suspect spoils in another way
FOR_FALSE_ALARM = 3.0  # a suspect should fail on a maze where the search went right
FOR_NEAR_ALARM = 0.5  # the search did go wrong there, but in another way
FOR_EXTRA_SUSPECT = 4.0

# What it takes to be named. These were tuned on tests/data: buggy_tuning.txt and learners.txt.
MAZES = 3  # on which it shows with no other bug at work
LEAD = 2.0  # over the best explanation without it
LEAD_PER_MYSTERY = 0.15  # more, for each maze that no known mistake explains
# At most so many, for each maze on which it shows:
FALSE_ALARMS = 0.14
LOOKALIKES = 0.25  # mazes with its signs, where it cannot be the reason

MOST = 0.6  # the share of mazes that counts as most of them
HOPELESS = 0.25  # a fingerprint is not weighed if the solver passes more of the mazes that it fails
MAX_VARIANTS = 3  # of one mistake, that are weighed


count = int.bit_count


class Cause(NamedTuple):
    diagnosis: Diagnosis
    symptoms: Mapping[int, Symptom]  # its own signs, on the mazes where no other bug is at work


class _Suspect(NamedTuple):
    """A pattern, held against one solver."""

    diagnosis: Diagnosis | None  # None stands for a bug that has no file
    pattern: Pattern
    explains: Clues
    clouds: Clues  # those on the mazes that it spoils
    alarms: Mazes  # on which it should show, and does not
    charge: float


_Suspects = list[_Suspect]


@lru_cache(256)  # in a class, many students have the same bugs
def diagnose(
    symptoms: tuple[tuple[int, Symptom], ...],
    fingerprints: tuple[Fingerprint, ...],
    journeys: Mazes,
) -> list[Cause]:
    """Each symptom comes with its maze's place in a fingerprint. `journeys` are the mazes whose
    answers take any searching."""
    seen = Evidence(dict(symptoms))
    inquiry = _Inquiry(seen, journeys)
    suspects = inquiry.shortlist(fingerprints)
    explanation = inquiry.cheapest_explanation(suspects)
    proofs = [(each, inquiry.proof(each, explanation, suspects)) for each in explanation]
    proven = [(suspect, clues) for suspect, clues in proofs if clues and suspect.diagnosis]
    return [
        Cause(suspect.diagnosis, seen.symptoms(clues))
        for suspect, clues in proven
        if suspect.diagnosis and inquiry.stands_out(suspect, clues, [each for each, _ in proven])
    ]


class _Inquiry:
    def __init__(self, seen: Evidence, journeys: Mazes) -> None:
        self.seen = seen
        self.journeys = journeys & seen.tried
        self.passed = seen.tried & ~seen.mazes(seen.clues)
        self.spoilt = seen.mazes(seen.with_sign(spoils_search))
        self.routes = seen.with_sign(is_route)
        self.slips = seen.with_sign(is_slip)
        self.vague = seen.with_sign(VAGUE.__contains__)

    def shortlist(self, fingerprints: Iterable[Fingerprint]) -> _Suspects:
        """Each mistake's best variants, if they explain more than they are charged."""
        suspects = [self._unknown(sign) for sign in sorted(VAGUE & self.seen.by_sign.keys())]
        for each in fingerprints if self.seen.clues else ():
            pattern = pattern_of(each.symptoms)
            fails = pattern.fails & self.seen.tried
            is_hopeless = count(fails & self.passed) > HOPELESS * count(fails)
            if not is_hopeless and self.seen.among(pattern.possible):
                suspects.append(self._suspect(Diagnosis(each.mistake, each.hint), pattern))
        variants, ceiling = defaultdict(list), self._charge([])
        for suspect in suspects:
            if (charge := self._charge([suspect])) < ceiling:
                variants[suspect.diagnosis].append((charge, suspect))
        best = (nsmallest(MAX_VARIANTS, each, key=itemgetter(0)) for each in variants.values())
        return [suspect for some in best for _, suspect in some]

    def cheapest_explanation(self, suspects: _Suspects) -> _Suspects:
        """Adds a suspect, in place of up to two others, for as long as that helps."""
        explanation: _Suspects = []
        while True:
            sizes = range(len(explanation), -1, -1)[:3]
            bases = [list(kept) for size in sizes for kept in combinations(explanation, size)]
            best = min((self._extended(base, suspects) for base in bases), key=self._charge)
            if self._charge(best) >= self._charge(explanation):
                return explanation
            explanation = best

    def proof(self, suspect: _Suspect, explanation: _Suspects, suspects: _Suspects) -> Clues:
        """The clues that show it with no other bug at work. None, if it is in any doubt."""
        seen, pattern, others = self.seen, suspect.pattern, _without(suspect, explanation)
        hidden = union(each.pattern.spoils for each in others)
        # A slip of form shows through another bug. Nothing else can be trusted to.
        open_clues = (seen.on(~hidden) | self.slips) & ~union(each.explains for each in others)
        clues = suspect.explains & open_clues & seen.on(~suspect.alarms)
        shown = seen.mazes(clues)
        lookalikes = seen.mazes(seen.like(clues) & open_clues & ~suspect.explains) & ~hidden
        known = union(each.explains for each in explanation if each.diagnosis)
        mysteries = seen.mazes(seen.clues & ~known & ~self.routes)
        # Orders of neighbours agree on many mazes, so most must be seen to tell them apart.
        enough = MOST * count(pattern.fails) if pattern.is_about_order else MAZES
        basis = count(shown)
        if not clues & ~self.vague:  # then what it gets right says as much as what it gets wrong
            basis = min(basis, count(self.journeys & ~hidden & ~pattern.spoils))
        runner_up = self._extended(others, _without(suspect, suspects))
        lead = self._charge(runner_up) - self._charge(explanation)
        is_proven = (
            count(shown) >= min(enough, count(pattern.fails))
            and count(self._false_alarms(suspect, others)) <= FALSE_ALARMS * basis
            and count(lookalikes) <= LOOKALIKES * basis
            and lead >= LEAD + LEAD_PER_MYSTERY * count(mysteries)
        )
        return clues if is_proven else 0

    def stands_out(self, suspect: _Suspect, clues: Clues, proven: _Suspects) -> bool:
        """Not if its signs mostly come of some bug that cannot be named. Nor behind a bug that
        spoils most mazes, where too little is seen to be sure of any but a slip of form."""
        seen = self.seen
        strays = seen.like(suspect.explains & ~self.vague) & ~union(s.explains for s in proven)
        widest = max(proven, key=lambda each: count(each.pattern.spoils & seen.tried))
        is_wide = count(widest.pattern.spoils & seen.tried) > MOST * count(seen.tried)
        is_behind = is_wide and suspect is not widest and not suspect.pattern.is_about_form
        return not is_behind and count(seen.mazes(strays)) <= count(seen.mazes(clues))

    def _false_alarms(self, suspect: _Suspect, others: _Suspects) -> Mazes:
        """Its alarms that no other bug can excuse."""
        seen = self.seen
        if suspect.pattern.is_about_order:  # a legal path by another route is always against it
            return suspect.alarms & ~self.spoilt
        if suspect.pattern.is_about_form:  # it shows in any answer, unless a known bug hides it
            excuses = seen.with_sign(NO_ANSWER.__contains__)
            others = [each for each in others if each.diagnosis]
        else:
            theirs = union(each.explains for each in others)
            excuses = seen.like(theirs) & ~seen.like(suspect.explains)
        hidden = union(each.pattern.spoils for each in others)
        return suspect.alarms & ~(seen.mazes(excuses) & self.spoilt) & ~hidden

    def _unknown(self, sign: str) -> _Suspect:
        """Any number of bugs keep a search from getting anywhere, and they all look alike."""
        anywhere, journeys = self.seen.tried, self.journeys
        return self._suspect(None, Pattern({sign: anywhere}, {sign: journeys}, journeys, anywhere))

    def _suspect(self, diagnosis: Diagnosis | None, pattern: Pattern) -> _Suspect:
        seen = self.seen
        explains = seen.among(pattern.possible)
        absent = (mazes & ~seen.by_sign.get(sign, 0) for sign, mazes in pattern.certain.items())
        alarms = seen.tried & (union(absent) | pattern.fails & ~seen.mazes(explains))
        near = count(alarms & self.spoilt)
        charge = FOR_NEAR_ALARM * near + FOR_FALSE_ALARM * (count(alarms) - near)
        return _Suspect(diagnosis, pattern, explains, seen.on(pattern.spoils), alarms, charge)

    def _extended(self, base: _Suspects, suspects: _Suspects) -> _Suspects:
        """With the one further suspect that helps most, if any does."""
        named = {each.diagnosis for each in base}
        larger = ([*base, each] for each in suspects if each.diagnosis not in named)
        return min([base, *larger], key=self._charge)

    def _charge(self, explanation: _Suspects) -> float:
        unexplained = in_clear_view = self.seen.clues
        charge = FOR_EXTRA_SUSPECT * len(explanation[1:])
        for suspect in explanation:
            unexplained &= ~suspect.explains
            in_clear_view &= ~suspect.clouds & unexplained
            charge += suspect.charge
        return charge + FOR_CLUE * (count(unexplained) + count(in_clear_view)) / 2


def _without(suspect: _Suspect, suspects: _Suspects) -> _Suspects:
    """Without any variant of its mistake."""
    return [each for each in suspects if each.diagnosis != suspect.diagnosis]
