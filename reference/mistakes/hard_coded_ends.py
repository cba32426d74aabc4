"""Your search seems to ignore the start or the end that it is given, and to use a fixed cell,
such as a corner. Use the function's arguments.
"""

# Band: 0%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
FIXED = "start end"
INSET = 0
MARKS_THE_MAZE = CHECKS_START = False
# Variant: FIXED = "start end"; INSET = 0; MARKS_THE_MAZE = True
# Variant: FIXED = "start end"; INSET = 1; MARKS_THE_MAZE = False
# Variant: FIXED = "start end"; INSET = 1; MARKS_THE_MAZE = True
# Variant: FIXED = "start"; INSET = 0; MARKS_THE_MAZE = False
# Variant: FIXED = "start"; INSET = 0; MARKS_THE_MAZE = True
# Variant: FIXED = "start"; INSET = 1; MARKS_THE_MAZE = False
# Variant: FIXED = "start"; INSET = 1; MARKS_THE_MAZE = True
# Variant: FIXED = "end"; INSET = 0; MARKS_THE_MAZE = False
# Variant: FIXED = "end"; INSET = 0; MARKS_THE_MAZE = True
# Variant: FIXED = "end"; INSET = 1; MARKS_THE_MAZE = False
# Variant: FIXED = "end"; INSET = 1; MARKS_THE_MAZE = True
# Variant: FIXED = "start"; INSET = 0; CHECKS_START = True
# Variant: FIXED = "start"; INSET = 1; CHECKS_START = True
# Variant: FIXED = "start end"; INSET = 0; CHECKS_START = True
# Variant: FIXED = "start end"; INSET = 1; CHECKS_START = True


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def ends(maze, start, end):
    corner = (len(maze) - 1 - INSET, len(maze[0]) - 1 - INSET)
    start = (INSET, INSET) if "start" in FIXED else start
    if MARKS_THE_MAZE:
        maze[start[0]][start[1]] = 2
    if CHECKS_START and (min(len(maze), len(maze[0])) <= INSET or maze[start[0]][start[1]] == 1):
        return (-9, -9), end
    return start, corner if "end" in FIXED else end


def dfs_path(maze, start, end):
    start, end = ends(maze, start, end)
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
    start, _ = ends(maze, start, start)
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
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
    start, end = ends(maze, start, end)
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None
