"""You return a number, or True, rather than the path. The task asks for the cells on the way,
returned and not just printed: a list of (row, col) tuples.

bfs_steps: You return one number. The task asks for a matrix, with the number of moves to each cell.
"""

# Band: 0%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
COUNTS, NO_PATH = True, None
# Variant: NO_PATH = -1
# Variant: NO_PATH = 0
# Variant: COUNTS, NO_PATH = False, False
# Variant: COUNTS = False


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return len(stack) - 1 if COUNTS else True
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return NO_PATH


def bfs_steps(maze, start):
    steps, queue = {start: 0}, [start]
    for here in queue:
        for cell in neighbours(maze, here):
            if cell not in steps:
                steps[cell] = steps[here] + 1
                queue.append(cell)
    return max(steps.values())


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return len(path) - 1 if COUNTS else True
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return NO_PATH
