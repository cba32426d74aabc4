"""Every row of your matrix is the same. Multiplying a list of lists repeats one row object, so
a change shows in all of them: make each row separately.
"""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
ZERO_IS_UNSEEN = False
# Variant: ZERO_IS_UNSEEN = True


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps = [[0] * len(maze[0])] * len(maze)
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            is_blank = steps[row][col] == 0 and (row, col) != start
            if is_blank if ZERO_IS_UNSEEN else (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps
