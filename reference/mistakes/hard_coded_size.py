"""Your code assumes one size of maze. Mazes come in every size: take the number of rows and
columns from the maze that you are given.
"""

# Band: 0-10%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
ROWS, COLS = 10, 10
SIZES_ANSWER, SIZES_BOUNDS, SIZES_MARKS = True, True, False
STOPS = "at the end"
# Variant: SIZES_MARKS = True
# Variant: SIZES_ANSWER = False
# Variant: SIZES_MARKS, SIZES_ANSWER, SIZES_BOUNDS = True, False, False
# Variant: ROWS, COLS = 5, 5
# Variant: ROWS, COLS = 4, 4
# Variant: ROWS, COLS = 6, 6
# Variant: ROWS, COLS = 8, 8
# Variant: ROWS, COLS = 6, 6; SIZES_MARKS = True
# Variant: ROWS, COLS = 5, 5; SIZES_ANSWER = False
# Variant: STOPS = "on sight"
# Variant: STOPS = "never"
# Variant: ROWS, COLS = 5, 5; STOPS = "on sight"
# Variant: ROWS, COLS = 5, 5; STOPS = "never"
# Variant: ROWS, COLS = 8, 8; STOPS = "on sight"
# Variant: ROWS, COLS = 8, 8; STOPS = "never"


def neighbours(maze, cell):
    if SIZES_MARKS and (cell[0] >= ROWS or cell[1] >= COLS):
        raise IndexError("list index out of range")
    rows, cols = (ROWS, COLS) if SIZES_BOUNDS else (len(maze), len(maze[0]))
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < rows and 0 <= col < cols and maze[row][col] == 0:
            yield row, col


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
        [[UNREACHED] * COLS for _ in range(ROWS)]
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
    for path in queue:
        if path[-1] == end and STOPS != "never":
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
                if cell == end and STOPS == "on sight":
                    return queue[-1]
    return next((path for path in queue if path[-1] == end), None)
