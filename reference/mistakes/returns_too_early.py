"""Your search looks only at the cells next to the start. Look for a `return` inside the loop that
belongs after it, and check that each new cell joins the queue.
"""

# Band: 0%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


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
        break
    return steps


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    for path in queue:
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                if cell == end:
                    return [*path, cell]
                queue.append([*path, cell])
        break
    return None
