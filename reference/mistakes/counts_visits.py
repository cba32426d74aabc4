"""Your numbers count the cells that the search has handled, not the moves from the start. Where
the way forks, both branches go on from the same number: a cell is one more than the cell that it
was reached from.
"""

# Band: 0-40%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
COUNTS = "taken"
# Variant: COUNTS = "found"


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for taken, here in enumerate(queue, 1):
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = taken if COUNTS == "taken" else len(queue)
                queue.append((row, col))
    return steps
