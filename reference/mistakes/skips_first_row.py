"""You treat cells on the edge of the maze as outside it. Row 0 and column 0 are part of the
maze, and so are the last row and column: look at each < and <= in your bounds check.
"""

# Band: 55-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
LOW, HIGH = (1, 1), (0, 0)
CHECKS_START = False
# Variant: CHECKS_START = True
# Variant: LOW = (1, 0)
# Variant: LOW = (0, 1)
# Variant: LOW, HIGH = (0, 0), (1, 1)
# Variant: HIGH = (1, 1)
# Variant: LOW, HIGH = (0, 0), (1, 0)
# Variant: LOW, HIGH = (0, 0), (0, 1)


def neighbours(maze, cell):
    if CHECKS_START and 0 in cell:
        return
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        fits = LOW[0] <= row < len(maze) - HIGH[0] and LOW[1] <= col < len(maze[0]) - HIGH[1]
        if fits and maze[row][col] == 0:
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
