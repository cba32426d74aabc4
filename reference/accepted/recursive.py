"""Recursion, with a global set and a default argument."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
visited = set()


def dfs_path(maze, start, end, path=[]):  # noqa: B006
    row, col = start
    if not (0 <= row < len(maze) and 0 <= col < len(maze[0])):
        return None
    if maze[row][col] == 1 or start in visited:
        return None
    visited.add(start)
    path.append(start)
    if start == end:
        return path
    for down, right in MOVES:
        if dfs_path(maze, (row + down, col + right), end):
            return path
    path.pop()
    return None


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


def bfs_steps(maze, start):
    moves, queue = {start: 0}, [start]
    for here in queue:
        for cell in neighbours(maze, here):
            if cell not in moves:
                moves[cell] = moves[here] + 1
                queue.append(cell)
    return [[moves.get((r, c), UNREACHED) for c in range(len(row))] for r, row in enumerate(maze)]


def shortest_path(maze, start, end):
    trails, queue = {start: (start, None)}, [start]
    for here in queue:
        for cell in neighbours(maze, here):
            if cell not in trails:
                trails[cell] = (cell, trails[here])
                queue.append(cell)
    path, trail = [], trails.get(end)
    while trail:
        cell, trail = trail
        path.append(cell)
    return path[::-1] or None
