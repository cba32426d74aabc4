"""Pushes every neighbour, in reverse, and marks on pop. The latest parent wins."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


def dfs_path(maze, start, end):
    stack, parent = [(start, None)], {}
    while stack and end not in parent:
        cell, came_from = stack.pop()
        if cell not in parent:
            parent[cell] = came_from
            stack += [(each, cell) for each in reversed(list(neighbours(maze, cell)))]
    path, cell = [], end if end in parent else None
    while cell:
        path.append(cell)
        cell = parent[cell]
    return path[::-1]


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
