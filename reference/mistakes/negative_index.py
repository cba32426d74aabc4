"""You let a row or column go below 0. Python does not complain: index -1 means the last one, so
your search leaves by one edge and comes back by the other. Check the top and left edges too.
"""

# Band: 55-90%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
CHECKED = "rb"  # of top, right, bottom and left
MARKS_WRAP = True
CATCHES = ZERO_IS_UNSEEN = False
STOPS = "at the end"
# Variant: CATCHES = True
# Variant: ZERO_IS_UNSEEN = True
# Variant: CATCHES = ZERO_IS_UNSEEN = True
# Variant: CHECKED = "trb"
# Variant: CHECKED = "rbl"
# Variant: MARKS_WRAP = False
# Variant: CHECKED = "trb"; MARKS_WRAP = False
# Variant: CHECKED = "rbl"; MARKS_WRAP = False
# Variant: MARKS_WRAP = False; CATCHES = True
# Variant: STOPS = "on sight"
# Variant: STOPS = "never"
# Variant: MARKS_WRAP = False; STOPS = "on sight"
# Variant: MARKS_WRAP = False; STOPS = "never"


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        inside = {"t": row >= 0, "r": col < len(maze[0]), "b": row < len(maze), "l": col >= 0}
        if CATCHES and (row < -len(maze) or col < -len(maze[0])):
            continue  # as `except IndexError` would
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
            is_blank = steps[row][col] == UNREACHED and (row, col) != start
            if is_blank if ZERO_IS_UNSEEN else key(maze, (row, col)) not in seen:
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
