"""You move diagonally. A move changes the row or the column by one, never both."""

# Band: 30-55%
# Band: 0% in bfs_steps

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
DIAGONALS = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
PLACES = (4, 5, 6, 7)  # of the diagonals, among the eight moves
# Variant: PLACES = (0, 1, 2, 3)
# Variant: PLACES = (1, 3, 5, 7)
# Variant: PLACES = (0, 2, 5, 7); DIAGONALS.sort()


def neighbours(maze, cell):
    moves = list(MOVES)
    for place, diagonal in zip(PLACES, DIAGONALS):
        moves.insert(place, diagonal)
    for down, right in moves:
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
    return None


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
