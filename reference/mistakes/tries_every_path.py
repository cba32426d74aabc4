"""You try every possible route, and an open room has billions. Visit each cell once only, in
order of its distance from the start.
"""

# Band: 55-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def routes(maze, path):
    yield path
    for cell in neighbours(maze, path[-1]):
        if cell not in path:
            yield from routes(maze, [*path, cell])


def shortest_path(maze, start, end):
    return min((path for path in routes(maze, [start]) if path[-1] == end), key=len, default=None)
