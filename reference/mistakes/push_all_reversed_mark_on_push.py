"""You push all the neighbours at once, and mark each as you push it. So a cell is claimed
before the search gets there, and a deeper route can no longer take it. Push one neighbour at
a time, or mark a cell only when you stand on it.
"""

# Band: 75-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in reversed(ORDER):
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [[start]], {start}
    while stack:
        path = stack.pop()
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append([*path, cell])
    return None
