"""The flood runs back into the start, and gives it a number of its own. Your code cannot tell
the start from a cell that is not reached yet: treat it as visited from the beginning.
"""

# Band: 75-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], set()
    for here in queue:
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps
