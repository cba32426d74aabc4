"""Puts chosen bugs into the right solvers of tests/data/learners.txt."""

import re
from itertools import combinations
from typing import NamedTuple

from support import sections

PLACE = re.compile("«(.*?)»")


class Learner(NamedTuple):
    function: str
    template: str

    @property
    def bugs(self):
        return sorted({bug for place in PLACE.findall(self.template) for bug in _wrong(place)})

    def mixes(self, size):
        """Every set of so many bugs, no two of which change the same place."""
        places = [set(_wrong(place)) for place in PLACE.findall(self.template)]
        sets = combinations(self.bugs, size)
        return [bugs for bugs in sets if all(len(each.intersection(bugs)) < 2 for each in places)]

    def source(self, bugs=()):
        assert set(bugs) <= set(self.bugs)

        def fill(place):
            wrong = _wrong(place[1])
            return next((wrong[bug] for bug in bugs if bug in wrong), place[1].split("¦")[0])

        return PLACE.sub(fill, self.template)


def _wrong(place):
    return dict(each.split(": ", 1) for each in place.split("¦")[1:])


LEARNERS = {
    header.split()[0]: Learner(header.split()[1], text) for header, text in sections("learners.txt")
}
