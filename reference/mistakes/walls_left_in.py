"""Walls still hold 1 in your matrix, as they do in the maze. The task asks for {{ UNREACHED }}
there: start from a new matrix rather than from a copy of the maze.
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
    steps = [[wall or UNREACHED for wall in row] for row in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps
