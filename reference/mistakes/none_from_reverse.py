"""`path.reverse()` turns the list round in place, and gives None. Call it on a line of its own
and then return the list, or return `path[::-1]`.
"""

# Band: 0%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            backwards = stack[::-1]
            return backwards.reverse()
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
    for path in queue:
        if path[-1] == end:
            backwards = path[::-1]
            return backwards.reverse()
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None
