"""It fails when start and end are the same cell, where the path is that one cell. Perhaps you
look for the end only among the neighbours: what if you are already standing on it?
"""

# Band: 55-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
THEN = "gives up"
# Variant: THEN = "steps back"
# Variant: THEN = "repeats"
# Variant: THEN = "crashes"


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    if start == end:
        return walk_back(maze, start)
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


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    if start == end:
        return walk_back(maze, start)
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None


def walk_back(maze, start):
    """The end is only found by stepping on to it, if at all."""
    if THEN == "crashes":
        raise KeyError(start)
    if THEN == "repeats":
        return [start, start]
    step = next(neighbours(maze, start), None) if THEN == "steps back" else None
    return step and [start, step, start]
