"""In an open room the same cell joins your queue again and again, so the work doubles with every
step. Think about when you mark a cell: as it leaves the queue, or as it joins?
"""

# Band: 55-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    queue, seen = [(start, 0)], set()
    for here, moves in queue:
        seen.add(here)
        steps[here[0]][here[1]] = moves
        queue += [(cell, moves + 1) for cell in neighbours(maze, here) if cell not in seen]
    return steps


def shortest_path(maze, start, end):
    queue, seen = [[start]], set()
    while queue:
        path = queue.pop(0)
        seen.add(path[-1])
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                queue.append([*path, cell])
    return None
