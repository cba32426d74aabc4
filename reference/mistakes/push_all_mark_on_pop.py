"""Your search tries the neighbours in the opposite order to the task's. If you push them all at
once, the last one pushed comes off first. Push one at a time, or push them in reverse.
"""

# Band: 75-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [[start]], set()
    while stack:
        path = stack.pop()
        if path[-1] == end:
            return path
        if path[-1] in seen:
            continue
        seen.add(path[-1])
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                stack.append([*path, cell])
    return None
