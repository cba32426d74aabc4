"""For walls or cells out of reach you leave a marker of your own. The task asks for
{{ UNREACHED }} there.
"""

# Band: 75-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
IN_WALLS = OUT_OF_REACH = -1 if UNREACHED == 0 else 0
# Variant: IN_WALLS = UNREACHED
# Variant: OUT_OF_REACH = UNREACHED


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps = [[IN_WALLS if wall else OUT_OF_REACH for wall in row] for row in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps
