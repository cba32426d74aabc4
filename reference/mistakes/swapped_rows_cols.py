"""Rows and columns are swapped somewhere. A cell is read as maze[row][col]; row goes up to
len(maze), and col up to len(maze[0]). Check your bounds, and the shape of each matrix that
you make.
"""

# Band: 55-90%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
SWAPPED = "bounds"
STOPS = "at the end"
# Variant: SWAPPED = "lookup"
# Variant: SWAPPED = "lookup bounds"
# Variant: SWAPPED = "bounds answer"
# Variant: SWAPPED = "answer"
# Variant: SWAPPED = "marks"
# Variant: SWAPPED = "bounds marks"
# Variant: SWAPPED = "marks start"
# Variant: SWAPPED = "bounds start"
# Variant: SWAPPED = "bounds answer start"
# Variant: STOPS = "on sight"
# Variant: STOPS = "never"


def neighbours(maze, cell):
    rows, cols = (len(maze[0]), len(maze)) if "bounds" in SWAPPED else (len(maze), len(maze[0]))
    if "start" in SWAPPED and (cell[0] >= rows or cell[1] >= cols):
        return
    look_up_mark(maze, cell)
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        inside = 0 <= row < rows and 0 <= col < cols
        if inside and "start" in SWAPPED:
            look_up_mark(maze, (row, col))
        if inside and (maze[col][row] if "lookup" in SWAPPED else maze[row][col]) == 0:
            yield row, col


def look_up_mark(maze, cell):
    """As in a matrix of marks that was made with the wrong shape."""
    if "marks" in SWAPPED and (cell[0] >= len(maze[0]) or cell[1] >= len(maze)):
        raise IndexError("list index out of range")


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
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    if "answer" in SWAPPED:
        steps = [[UNREACHED] * len(maze) for _ in maze[0]]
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
