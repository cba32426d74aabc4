"""The textbook's DFS, which unmarks a cell when it pops it."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def dfs_path(maze, start, end):
    stack = [[*start, 0]]  # row, col, and the next direction to try
    maze[start[0]][start[1]] = -1
    while stack:
        row, col, direction = stack[-1]
        if (row, col) == end:
            return [(r, c) for r, c, _ in stack]
        if direction == len(MOVES):
            maze[row][col] = 0
            stack.pop()
            continue
        stack[-1][2] += 1
        r, c = row + MOVES[direction][0], col + MOVES[direction][1]
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            maze[r][c] = -1
            stack.append([r, c, 0])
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
