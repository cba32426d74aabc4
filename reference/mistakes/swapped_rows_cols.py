"""Rows and columns are swapped somewhere. A cell is (row, col) and is read as maze[row][col];
row goes up to len(maze), and col up to len(maze[0]). Check each place where you use them.
"""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
SWAPPED = "bounds"
# Variant: SWAPPED = "lookup"
# Variant: SWAPPED = "bounds lookup"
# Variant: SWAPPED = "bounds answer"
# Variant: SWAPPED = "answer"
# Variant: SWAPPED = "bounds start"
# Variant: SWAPPED = "bounds answer start"


def neighbours(maze, cell):
    rows, cols = (len(maze[0]), len(maze)) if "bounds" in SWAPPED else (len(maze), len(maze[0]))
    if "start" in SWAPPED and (cell[0] >= rows or cell[1] >= cols):
        return
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        inside = 0 <= row < rows and 0 <= col < cols
        if inside and (maze[col][row] if "lookup" in SWAPPED else maze[row][col]) == 0:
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
    steps = [[0] * len(maze[0]) for _ in maze]
    if "answer" in SWAPPED:
        steps = [[0] * len(maze) for _ in maze[0]]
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
