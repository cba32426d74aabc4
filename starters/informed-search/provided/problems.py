"""Comes with the course. Import what you like from it, but do not change it: the course's own
copy is the one that is graded with."""

import heapq
import itertools


class Problem:
    """A search problem whose map you cannot see."""

    def __init__(self, start, goal, successors):
        self.start = start
        self.successors = successors
        self.is_goal = lambda cell: tuple(cell) == goal
        self.estimate = lambda cell: abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def drawn(*rows, start=None, goal=None):
    """A problem to try your search on. # is a wall, a digit is a cost, and S and E cost 1."""
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    marked = {mark: cell for cell, mark in cells.items()}
    costs = {cell: int(m) if m.isdigit() else 1 for cell, m in cells.items() if m != "#"}

    def successors(cell):
        row, col = cell
        near = [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]
        return [(each, costs[each]) for each in near if each in costs]

    return Problem(start or marked["S"], goal or marked["E"], successors)


class PriorityQueue:
    """Gives back the item with the lowest priority. Of equals, it gives the oldest."""

    def __init__(self):
        self._heap = []
        self._ages = itertools.count()

    def __len__(self):
        return len(self._heap)

    def push(self, item, priority):
        heapq.heappush(self._heap, (priority, next(self._ages), item))

    def pop(self):
        return heapq.heappop(self._heap)[-1]
