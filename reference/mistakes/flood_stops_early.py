"""Your flood stops before it has reached every cell that it could, as if it had found a goal.
This exercise has no end: go on until the queue is empty.
"""

# Band: 55-90%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
INSET = 0
ON_ARRIVAL = False
# Variant: ON_ARRIVAL = True
# Variant: INSET = 1


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    corner = (len(maze) - 1 - INSET, len(maze[0]) - 1 - INSET)
    for here in queue:
        if corner == here or (ON_ARRIVAL and corner in seen):
            break
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps
