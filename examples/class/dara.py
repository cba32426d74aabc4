def can_enter(maze, row, col):
    return row < len(maze) and col < len(maze[0]) and maze[row][col] == 0


def dfs_path(maze, start, end):
    maze[start[0]][start[1]] = 2
    if start == end:
        return [end]
    row, col = start
    for step in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if min(step) >= 0 and can_enter(maze, *step):
            rest = dfs_path(maze, step, end)
            if rest:
                return [start] + rest
    return None


def bfs_steps(maze, start):
    steps = [[0] * len(maze[0]) for _ in maze]
    maze[start[0]][start[1]] = 2
    waiting = [start]
    for row, col in waiting:
        for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            if can_enter(maze, r, c):
                maze[r][c] = 2
                steps[r][c] = steps[row][col] + 1
                waiting.append((r, c))
    return steps


def shortest_path(maze, start, end):
    waiting = [[start]]
    maze[start[0]][start[1]] = 2
    while waiting:
        path = waiting.pop(0)
        row, col = path[-1]
        if (row, col) == end:
            return path
        for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            if min(r, c) >= 0 and can_enter(maze, r, c):
                maze[r][c] = 2
                waiting.append(path + [(r, c)])
    return None
