"""You give a number to walls that are next to a cell that you reach. Check that a cell is open
before you write in it: a wall should hold {{ UNREACHED }}.
"""

# Band: 0%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]):
            yield row, col


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                if maze[row][col] == 0:
                    queue.append((row, col))
    return steps
