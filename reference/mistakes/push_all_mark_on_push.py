"""You push all the neighbours at once, marking each as you push it. The last one pushed comes
off first, so your order is reversed, and cells are claimed before the search gets there.
Push one neighbour at a time.
"""

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in ORDER:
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
