"""Your answer comes wrapped in something more, such as a pair that also holds a count. Return
only the answer that the task asks for.
"""

# Band: 75-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
ALWAYS = True
# Variant: ALWAYS = False


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return stack, len(stack) - 1
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return (None, 0) if ALWAYS else None


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path, len(path) - 1
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return (None, 0) if ALWAYS else None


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
    return steps, len(seen)
