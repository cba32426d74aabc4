"""When the start is a goal, you walk away and come back to it. It is visited from the outset."""

from collections import deque

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def visit_all(maze, start, goals):
    first = (start, frozenset(goals))
    came_from = {first: None}
    frontier = deque([first])
    while frontier:
        here, left = state = frontier.popleft()
        if not left:
            return [cell for cell, _ in walk_back(came_from, state)]
        for cell in neighbours(maze, here):
            after = (cell, left - {cell})
            if after not in came_from:
                came_from[after] = state
                frontier.append(after)
    return None


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def walk_back(came_from, last):
    path = []
    while last is not None:
        path.append(last)
        last = came_from[last]
    return path[::-1]
