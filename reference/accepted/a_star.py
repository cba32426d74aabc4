"""A* finds other shortest paths than the reference does."""

import heapq
from collections import deque

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


def shortest_path(maze, start, end):
    heap, parent = [(0, 0, start, None)], {}
    while heap and end not in parent:
        _, moves, cell, came_from = heapq.heappop(heap)
        if cell not in parent:
            parent[cell] = came_from
            for row, col in neighbours(maze, cell):
                guess = moves + 1 + abs(row - end[0]) + abs(col - end[1])
                heapq.heappush(heap, (guess, moves + 1, (row, col), cell))
    path = deque([end] if end in parent else [])
    while path and path[0] != start:
        path.appendleft(parent[path[0]])
    return path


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


def bfs_steps(maze, start):
    moves, queue = {start: 0}, [start]
    for here in queue:
        for cell in neighbours(maze, here):
            if cell not in moves:
                moves[cell] = moves[here] + 1
                queue.append(cell)
    return [[moves.get((r, c), UNREACHED) for c in range(len(row))] for r, row in enumerate(maze)]
