"""Your numbers are right where the flood arrives. For walls and cells out of reach you leave a
marker of your own, such as -1; the task asks for 0 there.
"""

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
WALL, UNREACHED = -1, -1
# Variant: WALL = 0
# Variant: UNREACHED = 0


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps = [[WALL if wall else UNREACHED for wall in row] for row in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps
