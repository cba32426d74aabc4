"""Every row of a matrix of yours is the same row. [[0] * cols] * rows repeats one list, so a
change in one row shows in all of them. Make each row separately, in every matrix that you use.
"""

# Band: 0%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
SHARED = "steps seen"
ZERO_IS_UNSEEN = False
# Variant: SHARED = "steps"
# Variant: SHARED = "seen"
# Variant: SHARED = "steps"; ZERO_IS_UNSEEN = True


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def marks(maze, start):
    seen = [[False] * len(maze[0])] * len(maze)
    seen[start[0]][start[1]] = True
    return seen


def dfs_path(maze, start, end):
    stack, seen = [start], marks(maze, start)
    while stack and stack[-1] != end:
        for row, col in neighbours(maze, stack[-1]):
            if not seen[row][col]:
                seen[row][col] = True
                stack.append((row, col))
                break
        else:
            stack.pop()
    return stack or None


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0])] * len(maze)
    steps[start[0]][start[1]] = 0
    queue, seen = [(start, 0)], marks(maze, start)
    if "steps" not in SHARED:
        steps = [list(row) for row in steps]
    if "seen" not in SHARED:
        seen = [[(r, c) == start for c in range(len(maze[0]))] for r in range(len(maze))]
    for here, moves in queue:
        for row, col in neighbours(maze, here):
            is_blank = steps[row][col] == UNREACHED and (row, col) != start
            if is_blank if ZERO_IS_UNSEEN else not seen[row][col]:
                seen[row][col] = True
                steps[row][col] = moves + 1
                queue.append(((row, col), moves + 1))
    return steps


def shortest_path(maze, start, end):
    queue, seen = [[start]], marks(maze, start)
    for path in queue:
        if path[-1] == end:
            return path
        for row, col in neighbours(maze, path[-1]):
            if not seen[row][col]:
                seen[row][col] = True
                queue.append([*path, (row, col)])
    return None
