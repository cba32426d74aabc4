"""It works on square mazes only. The number of rows is len(maze), and the number of columns is
len(maze[0]): somewhere you use one of them for both.
"""

# Band: 55-90%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
BY_ROWS = True
SIZES_ANSWER = True
CHECKS_START = SIZES_MARKS = False
STOPS_EARLY = False
# Variant: CHECKS_START = True
# Variant: SIZES_ANSWER = False
# Variant: SIZES_ANSWER = False; CHECKS_START = True
# Variant: SIZES_MARKS = True
# Variant: BY_ROWS = False
# Variant: BY_ROWS = False; CHECKS_START = True
# Variant: BY_ROWS = False; SIZES_ANSWER = False
# Variant: BY_ROWS = False; SIZES_ANSWER = False; CHECKS_START = True
# Variant: BY_ROWS = False; SIZES_MARKS = True
# Variant: STOPS_EARLY = True


def neighbours(maze, cell):
    if SIZES_MARKS and max(cell) >= side(maze):
        raise IndexError("list index out of range")
    if CHECKS_START and max(cell) >= side(maze):
        return
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < side(maze) and 0 <= col < side(maze) and maze[row][col] == 0:
            yield row, col


def side(maze):
    return len(maze) if BY_ROWS else len(maze[0])


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return stack
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return None


def bfs_steps(maze, start):
    steps = (
        [[UNREACHED] * side(maze) for _ in range(side(maze))]
        if SIZES_ANSWER
        else [[UNREACHED] * len(maze[0]) for _ in maze]
    )
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
                if STOPS_EARLY and cell == end:
                    return queue[-1]
    return None
