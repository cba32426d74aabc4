"""Pads the maze with walls and flattens it, so that a cell is one number."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def flatten(maze):
    width = len(maze[0]) + 2
    return [1] * width + [cell for row in maze for cell in (1, *row, 1)] + [1] * width, width


def dfs_path(maze, start, end):
    cells, width = flatten(maze)
    stack, goal = [(start[0] + 1) * width + start[1] + 1], (end[0] + 1) * width + end[1] + 1
    steps = [down * width + right for down, right in MOVES]
    while stack and stack[-1] != goal:
        cells[stack[-1]] = 1
        ahead = [stack[-1] + step for step in steps if not cells[stack[-1] + step]]
        if ahead:
            stack.append(ahead[0])
        else:
            del stack[-1]
    return [[index // width - 1, index % width - 1] for index in stack] or None


def bfs_steps(maze, start):
    cells, width = flatten(maze)
    steps, queue = [UNREACHED] * len(cells), [(start[0] + 1) * width + start[1] + 1]
    cells[queue[0]], steps[queue[0]] = 1, 0
    for index in queue:
        for each in (index - width, index + 1, index + width, index - 1):
            if not cells[each]:
                cells[each], steps[each] = 1, steps[index] + 1
                queue.append(each)
    return [
        steps[first + 1 : first + width - 1] for first in range(width, len(cells) - width, width)
    ]


def neighbours(maze, cell):
    row, col = cell
    for down, right in MOVES:
        r, c = row + down, col + right
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c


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
