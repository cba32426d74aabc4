"""When the end cannot be reached, you still return some cells. Before you return a path, make
sure that the search really arrived at the end; otherwise the answer is None.
"""

# Band: 55-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
LEFT = "start"
# Variant: LEFT = "end"
# Variant: LEFT = "both"
# Variant: LEFT = "seen"


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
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
    return {"start": [start], "end": [end], "both": [start, end], "seen": list(seen)}[LEFT]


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
    return {"start": [start], "end": [end], "both": [start, end], "seen": list(seen)}[LEFT]
