"""Writes into the maze, and prints on every step."""

from queue import Queue

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def bfs_steps(maze, start):
    steps = [[float(UNREACHED)] * len(maze[0]) for _ in maze]
    waiting = Queue()
    waiting.put((*start, 0))
    while not waiting.empty():
        row, col, moves = waiting.get()
        if row in range(len(maze)) and col in range(len(maze[0])) and maze[row][col] == 0:
            print("到达", row, col, maze)
            maze[row][col] = "x"
            steps[row][col] = moves
            for r, c in ((row, col - 1), (row + 1, col), (row, col + 1), (row - 1, col)):
                if r in range(len(maze)) and c in range(len(maze[0])) and maze[r][c] == 0:
                    waiting.put((r, c, moves + 1))
    return steps


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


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


def shortest_path(maze, start, end):
    trails, queue = {start: (start, None)}, [start]
    for here in queue:
        for cell in neighbours(maze, here):
            if cell not in trails:
                trails[cell] = (cell, trails[here])
                queue.append(cell)
    path, trail = [], trails.get(end)
    while trail:
        cell, trail = trail
        path.append(cell)
    return path[::-1] or None
