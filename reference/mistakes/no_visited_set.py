"""Your search can go round in circles. Not stepping straight back is not enough where a maze
has a loop: remember every cell that you have been to.
"""

# Band: 20-90%
# Band: 10-40% in bfs_steps

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
STEPS_BACK = False
# Variant: STEPS_BACK = True


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def walk(maze, path, end):
    if path[-1] == end:
        return path
    for cell in neighbours(maze, path[-1]):
        if (STEPS_BACK or cell not in path[-2:]) and (found := walk(maze, [*path, cell], end)):
            return found
    return None


def dfs_path(maze, start, end):
    return walk(maze, [start], end)


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    steps[start[0]][start[1]] = 0
    queue = [(start, None, 0)]
    for here, before, moves in queue:
        if here != start and steps[here[0]][here[1]] == UNREACHED:
            steps[here[0]][here[1]] = moves
        ahead = [cell for cell in neighbours(maze, here) if STEPS_BACK or cell != before]
        queue += [(cell, here, moves + 1) for cell in ahead]
    return steps


def shortest_path(maze, start, end):
    queue = [[start]]
    for path in queue:
        if path[-1] == end:
            return path
        ahead = [cell for cell in neighbours(maze, path[-1]) if STEPS_BACK or cell not in path[-2:]]
        queue += [[*path, cell] for cell in ahead]
    return None
