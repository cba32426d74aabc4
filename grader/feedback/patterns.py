"""Spells out a mistake's symptoms as a fingerprint, and reads one back as what it predicts.

In that spelling a space separates mazes, `|` the orders of neighbours, and `+` signs.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from .signs import is_route, spoils_search
from .symptoms import Symptom

OK = "."
Clue = tuple[int, str]  # a maze's place among those tried, and a sign seen on it


class Pattern(NamedTuple):
    possible: frozenset[Clue]  # in some order of neighbours
    certain: frozenset[Clue]  # in every order
    fails: frozenset[int]  # the mazes that it gets wrong in every order
    spoils: frozenset[int]  # those on which it may hide another bug, or mimic one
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
    words = list(enumerate(fingerprint.split()))
    if "|" not in fingerprint and all(
        word == OK or is_route(word) and "+" not in word for _, word in words
    ):
        routes = frozenset(clue for clue in words if is_route(clue[1]))
        return Pattern(routes, routes, mazes_of(routes), frozenset(), is_about_order=True)
    mazes = [(maze, _prediction(word)) for maze, word in words if word != OK]
    return Pattern(
        possible=frozenset((maze, sign) for maze, each in mazes for sign in each.possible),
        certain=frozenset((maze, sign) for maze, each in mazes for sign in each.certain),
        fails=frozenset(maze for maze, each in mazes if each.fails),
        spoils=frozenset(maze for maze, each in mazes if each.spoils),
    )


def mazes_of(clues: Iterable[Clue]) -> frozenset[int]:
    return frozenset(maze for maze, _ in clues)


class _Prediction(NamedTuple):
    """For one maze."""

    possible: set[str]
    certain: set[str]
    fails: bool
    spoils: bool


@cache
def _prediction(word: str) -> _Prediction:
    options = [set(option.split("+")) - {OK} for option in word.split("|")]
    faults = [{sign for sign in option if not is_route(sign)} for option in options]
    possible = set.union(*faults)
    spoils = any(map(spoils_search, possible)) or any(map(is_route, options[0]))
    return _Prediction(possible, set.intersection(*faults), all(faults), spoils)
