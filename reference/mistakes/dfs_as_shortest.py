"""You reach the cells, but not by the fewest moves: your search dives deep before it looks
around. Which cell do you take next, the newest or the oldest? Breadth-first search finishes
all the near cells first.
"""

# Band: 10-40%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
MARKS_ON_PUSH = False
# Variant: MARKS_ON_PUSH = True


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dive(maze, start):
    """Yields the route by which a depth-first search reaches each cell."""
    stack, seen = [[start]], {start}
    done = set()
    while stack:
        path = stack.pop()
        if path[-1] not in done:
            done.add(path[-1])
            yield path
            for cell in neighbours(maze, path[-1]):
                if cell not in (seen if MARKS_ON_PUSH else done):
                    seen.add(cell)
                    stack.append([*path, cell])


def bfs_steps(maze, start):
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    for path in dive(maze, start):
        steps[path[-1][0]][path[-1][1]] = len(path) - 1
    return steps


def shortest_path(maze, start, end):
    return next((path for path in dive(maze, start) if path[-1] == end), None)
