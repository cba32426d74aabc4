"""Keeps whole paths in a list, and pops from its front."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append(path + [cell])
    return []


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


def bfs_steps(maze, start):
    moves, queue = {start: 0}, [start]
    for here in queue:
        for cell in neighbours(maze, here):
            if cell not in moves:
                moves[cell] = moves[here] + 1
                queue.append(cell)
    return [[moves.get((r, c), UNREACHED) for c in range(len(row))] for r, row in enumerate(maze)]
