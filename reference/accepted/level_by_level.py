"""No queue: each ring of cells is a set made from the ring before."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


def rings(maze, start):
    ring, seen = {start}, {start}
    while ring:
        yield ring
        ring = {each for cell in ring for each in neighbours(maze, cell)} - seen
        seen |= ring


def bfs_steps(maze, start):
    moves = {cell: count for count, ring in enumerate(rings(maze, start)) for cell in ring}
    return tuple(
        tuple(moves.get((r, c), UNREACHED) for c in range(len(row))) for r, row in enumerate(maze)
    )


def shortest_path(maze, start, end):
    if maze[end[0]][end[1]] == 1:
        return
    moves = {cell: count for count, ring in enumerate(rings(maze, end)) for cell in ring}
    if start not in moves:
        return
    cell = start
    yield cell
    while cell != end:
        cell = min(neighbours(maze, cell), key=moves.get)
        yield cell


def dfs_path(maze, start, end):
    def walk(cell):
        maze[cell[0]][cell[1]] = 2
        if cell == end:
            return [cell]
        for each in neighbours(maze, cell):
            if rest := walk(each):
                return [cell, *rest]
        return None

    return walk(start)
