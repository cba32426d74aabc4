"""A class for the search, named tuples for cells, and a demo with no main guard."""

from collections import deque
from typing import NamedTuple

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


class Point(NamedTuple):
    row: int
    col: int


class Flood:
    parent = {}

    def __init__(self, maze, start):
        self.distance = {Point(*start): 0}
        queue = deque(self.distance)
        while queue:
            here = queue.popleft()
            for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
                there = Point(here.row + down, here.col + right)
                inside = 0 <= there.row < len(maze) and 0 <= there.col < len(maze[0])
                is_new = there not in self.parent and there != start
                if inside and is_new and not maze[there.row][there.col]:
                    self.parent[there] = here
                    self.distance[there] = self.distance[here] + 1
                    queue.append(there)


def bfs_steps(maze, start):
    distance = Flood(maze, start).distance
    return [
        [distance.get((r, c), UNREACHED) for c in range(len(row))] for r, row in enumerate(maze)
    ]


def shortest_path(maze, start, end):
    flood = Flood(maze, start)
    if end not in flood.distance:
        return None
    path = [Point(*end)]
    for _ in range(flood.distance[end]):
        path.append(flood.parent[path[-1]])
    return path[::-1]


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


def dfs_path(maze, start, end):
    def walk(cell):
        maze[cell[0]][cell[1]] = 2
        if cell == end:
            return [cell]
        for each in neighbours(maze, cell):
            if rest := walk(each):
                return [cell, *rest]
        return None

    return walk(start)


print(shortest_path([[0, 0], [1, 0]], (0, 0), (1, 1)))
