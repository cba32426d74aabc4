# my own maze solver
from collections import deque

WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def around_me(maze, r, c):
    around = [(r + dr, c + dc) for dr, dc in WAYS]
    inside = [(y, x) for y, x in around if 0 <= y < len(maze) and 0 <= x < len(maze[0])]
    return [(y, x) for y, x in inside if maze[y][x] == 0]


def dfs_path(maze, start, end):
    path, been = [start], {start}
    while path and path[-1] != end:
        choices = [cell for cell in around_me(maze, *path[-1]) if cell not in been]
        if choices:
            been.add(choices[0])
            path.append(choices[0])
        else:
            path.pop()
    return path or None


def far(maze, origin):
    dist, q = {origin: 0}, deque([origin])
    while q:
        cur = q.popleft()
        for cell in around_me(maze, *cur):
            if cell not in dist:
                dist[cell] = dist[cur] + 1
                q.append(cell)
    return dist


def bfs_steps(maze, start):
    dist = far(maze, start)
    return [[dist.get((r, c), 0) for c in range(len(maze[0]))] for r in range(len(maze))]


def shortest_path(maze, start, end):
    dist = far(maze, start)
    if end not in dist:
        return None
    path = [end]
    while path[-1] != start:
        path.append(min(around_me(maze, *path[-1]), key=dist.get))
    return path[::-1]
