"""Spells out a mistake's symptoms as a fingerprint, and reads one back as what it predicts.

In that spelling a space separates mazes, `|` the orders of neighbours, and `+` signs.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from .signs import is_route, spoils_search
from .symptoms import Symptom

OK = "."
# A set of tiny mazes, with a bit for each. A diagnosis compares thousands, and `set` is too slow.
Mazes = int


class Pattern(NamedTuple):
    possible: Mapping[str, Mazes]  # where it shows each sign, in some order of neighbours
    certain: Mapping[str, Mazes]  # and in every order
    fails: Mazes  # in every order
    spoils: Mazes  # where it may hide another bug, or mimic one
    is_about_order: bool = False

    @property
    def is_about_form(self) -> bool:
        return not self.spoils and not self.is_about_order


def spell(runs: Sequence[Mapping[int, Symptom]]) -> str:
    """The runs are of one mistake, in different orders of neighbours, the task's first."""

    def word(place: int) -> str:
        options = ("+".join(sorted(run.get(place, ()))) or OK for run in runs)
        return "|".join(dict.fromkeys(options))

    return " ".join(map(word, range(max(map(len, runs)))))


@lru_cache(maxsize=2000)
def pattern_of(fingerprint: str) -> Pattern:
    """Nearly any bug can send a search by another route. So a route is evidence only for a
    mistake that does nothing else."""
    words: dict[str, Mazes] = defaultdict(int)
    for place, word in enumerate(fingerprint.split()):
        words[word] |= 1 << place
    words.pop(OK, None)
    if all(is_route(word) and "+" not in word and "|" not in word for word in words):
        return Pattern(words, words, sum(words.values()), 0, is_about_order=True)
    possible: dict[str, Mazes] = defaultdict(int)
    certain: dict[str, Mazes] = defaultdict(int)
    fails = spoils = 0
    for word, mazes in words.items():
        prediction = _prediction(word)
        for sign in prediction.possible:
            possible[sign] |= mazes
        for sign in prediction.certain:
            certain[sign] |= mazes
        fails |= mazes if prediction.fails else 0
        spoils |= mazes if prediction.spoils else 0
    return Pattern(dict(possible), dict(certain), fails, spoils)


class _Prediction(NamedTuple):
    """For one maze."""

    possible: set[str]
    certain: set[str]
    fails: bool
    spoils: bool


@lru_cache(maxsize=10_000)
def _prediction(word: str) -> _Prediction:
    options = [set(option.split("+")) - {OK} for option in word.split("|")]
    faults = [{sign for sign in option if not is_route(sign)} for option in options]
    possible = set.union(*faults)
    spoils = any(map(spoils_search, possible)) or any(map(is_route, options[0]))
    return _Prediction(possible, set.intersection(*faults), all(faults), spoils)
