from queue import Queue


def moves(grid, spot):
    y, x = spot
    result = []
    if y > 0:
        result.append((y - 1, x))
    if x < len(grid[0]) - 1:
        result.append((y, x + 1))
    if y < len(grid) - 1:
        result.append((y + 1, x))
    if x > 0:
        result.append((y, x - 1))
    return [(a, b) for a, b in result if not grid[a][b]]


def dfs_path(maze, start, end):
    trail = [start]
    tried = {start}
    while trail[-1] != end:
        fresh = [spot for spot in moves(maze, trail[-1]) if spot not in tried]
        if fresh:
            tried.add(fresh[0])
            trail.append(fresh[0])
        elif len(trail) > 1:
            trail.pop()
    return trail


def bfs_steps(maze, start):
    out = [[-1] * len(maze[0]) for _ in maze]
    out[start[0]][start[1]] = 0
    q = Queue()
    q.put(start)
    while not q.empty():
        y, x = q.get()
        for a, b in moves(maze, (y, x)):
            if out[a][b] < 0:
                out[a][b] = out[y][x] + 1
                q.put((a, b))
    return out


def shortest_path(maze, start, end):
    out = bfs_steps(maze, start)
    if out[end[0]][end[1]] < 0:
        return None
    trail = [end]
    for _ in range(out[end[0]][end[1]]):
        trail.append(min(moves(maze, trail[-1]), key=lambda spot: out[spot[0]][spot[1]]))
    return list(reversed(trail))
