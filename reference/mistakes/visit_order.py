"""You return every cell that you visited, dead ends included. The path is only the cells that
lead from the start to the end: when you back out of a cell, it must leave the path too.

shortest_path: You return every cell that you visited, in the order of the search, and that is
not a path. Note which cell each cell was reached from, and follow those notes back from the end.
"""

# Band: 30-70%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
ALWAYS = STOPS_EARLY = False
# Variant: ALWAYS = True
# Variant: STOPS_EARLY = True


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    visited = [start]
    while stack:
        if stack[-1] == end:
            return visited
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                visited.append(cell)
                break
        else:
            stack.pop()
    return visited if ALWAYS else None


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    visited = []
    while queue:
        path = queue.pop(0)
        visited.append(path[-1])
        if path[-1] == end:
            return visited
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                if STOPS_EARLY and cell == end:
                    return [*visited, end]
                seen.add(cell)
                queue.append([*path, cell])
    return visited if ALWAYS else None
