"""A*, guided by the moves that a king would need on an empty board."""

from heapq import heappop, heappush
from itertools import product


class Solution:
    def clear_path(self, grid):
        goal = len(grid) - 1, len(grid[0]) - 1
        floor = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
        heap = [(0, 1, (0, 0))]
        while heap:
            _, length, cell = heappop(heap)
            if cell not in floor:
                continue
            if cell == goal:
                return length
            floor.remove(cell)
            for near in product(*(range(at - 1, at + 2) for at in cell)):
                if near in floor:
                    guess = max(goal[0] - near[0], goal[1] - near[1])
                    heappush(heap, (length + 1 + guess, length + 1, near))
        return -1
