"""What one solver showed on the tiny mazes. Each sign on each maze is a clue."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import or_

from .patterns import Mazes
from .signs import ROUTE, is_route
from .symptoms import Symptom

# A set of clues: a row of bits for each sign, with a bit for each maze. The routes share a row.
Clues = int


class Evidence:
    def __init__(self, seen: Mapping[int, Symptom]) -> None:
        self.tried: Mazes = union(1 << place for place in seen)
        self.by_sign: dict[str, Mazes] = defaultdict(int)
        for place, signs in seen.items():
            for sign in signs:
                self.by_sign[sign] |= 1 << place
        rows = {sign: ROUTE if is_route(sign) else sign for sign in sorted(self.by_sign)}
        width = self.tried.bit_length()
        self._rows = {row: index * width for index, row in enumerate(dict.fromkeys(rows.values()))}
        self._shifts = {sign: self._rows[row] for sign, row in rows.items()}
        self._first_column = union(1 << shift for shift in self._rows.values())
        self.clues = self.among(self.by_sign)

    def among(self, predicted: Mapping[str, Mazes]) -> Clues:
        shared = predicted.keys() & self.by_sign.keys()
        return sum((predicted[sign] & self.by_sign[sign]) << self._shifts[sign] for sign in shared)

    def on(self, mazes: Mazes) -> Clues:
        return self.clues & (mazes & self.tried) * self._first_column

    def with_sign(self, test: Callable[[str], bool]) -> Clues:
        return self.among({sign: mazes for sign, mazes in self.by_sign.items() if test(sign)})

    def like(self, clues: Clues) -> Clues:
        """All that have the same sign as any of these."""
        rows = (self.tried << shift for shift in self._rows.values())
        return self.clues & union(row for row in rows if row & clues)

    def mazes(self, clues: Clues) -> Mazes:
        return self.tried & union(clues >> shift for shift in self._rows.values())

    def symptoms(self, clues: Clues) -> dict[int, Symptom]:
        signs = defaultdict(set)
        for sign, mazes in self.by_sign.items():
            shown = mazes & clues >> self._shifts[sign]
            for place in range(shown.bit_length()):
                if shown >> place & 1:
                    signs[place].add(sign)
        return {place: frozenset(signs[place]) for place in sorted(signs)}


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
