"""You step off the edge of the maze. Not every maze has a wall round it: before you read
maze[row][col], check that both row and col are inside, at both ends. The last row is
len(maze) - 1.
"""

# Band: 55-90%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
CHECKED = "tl"  # of top, right, bottom and left
MARKS_WRAP = True
STOPS = "at the end"
# Variant: CHECKED = "trl"
# Variant: CHECKED = "tbl"
# Variant: CHECKED = ""
# Variant: CHECKED = "tb"
# Variant: CHECKED = "rl"
# Variant: CHECKED = ""; MARKS_WRAP = False
# Variant: STOPS = "on sight"
# Variant: STOPS = "never"
# Variant: CHECKED = ""; STOPS = "on sight"
# Variant: CHECKED = ""; STOPS = "never"


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        inside = {"t": row >= 0, "r": col < len(maze[0]), "b": row < len(maze), "l": col >= 0}
        if all(inside[edge] for edge in CHECKED) and maze[row][col] == 0:
            yield row, col


def key(maze, cell):
    """A matrix of marks wraps round as the maze does; a set of cells does not."""
    return (cell[0] % len(maze), cell[1] % len(maze[0])) if MARKS_WRAP else cell


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return stack
        for cell in neighbours(maze, stack[-1]):
            if key(maze, cell) not in seen:
                seen.add(key(maze, cell))
                stack.append(cell)
                break
        else:
            stack.pop()
    return None


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            if key(maze, (row, col)) not in seen:
                seen.add(key(maze, (row, col)))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return steps


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    for path in queue:
        if path[-1] == end and STOPS != "never":
            return path
        for cell in neighbours(maze, path[-1]):
            if key(maze, cell) not in seen:
                seen.add(key(maze, cell))
                queue.append([*path, cell])
                if cell == end and STOPS == "on sight":
                    return queue[-1]
    return next((path for path in queue if path[-1] == end), None)
