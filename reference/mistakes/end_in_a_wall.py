"""You accept the end even when it is a wall. Check that a cell is open before you ask whether
it is the end.
"""

# Band: 55-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    maze[end[0]][end[1]] = 0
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
    maze[end[0]][end[1]] = 0
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None
