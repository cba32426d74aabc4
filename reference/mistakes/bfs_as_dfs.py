"""Your path takes the short way, but this exercise asks for the path that depth-first search
finds, even when it is longer. Always go on from the newest cell, not from the oldest or the one
nearest the end.
"""

# Band: 10-40%

from itertools import permutations

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
WHICH = 0
# Variant: WHICH = 1 to 23


def neighbours(maze, cell):
    for down, right in list(permutations(ORDER))[WHICH]:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None
