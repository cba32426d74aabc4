"""The reference solvers. Every expected answer comes from running them."""

from collections import deque
from collections.abc import Iterator

Maze = list[list[int]]  # rows of OPEN and WALL
Cell = tuple[int, int]  # (row, col)
Path = list[Cell]

OPEN = 0

# The settings in exercises/course.toml replace these two. A move is (rows down, columns right).
MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def neighbours(maze: Maze, cell: Cell) -> Iterator[Cell]:
    """The open cells that are one move away, in the order of MOVES."""
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == OPEN:
            yield row, col


def dfs_path(maze: Maze, start: Cell, end: Cell) -> Path | None:
    """The stack is the path: push the first new neighbour of its top, or pop at a dead end.

    A popped cell stays marked. Unmarking it gives the same path, in exponential time.
    """
    stack = [start]
    visited = {start}
    while stack:
        if stack[-1] == end:
            return stack
        for cell in neighbours(maze, stack[-1]):
            if cell not in visited:
                visited.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return None


def bfs_steps(maze: Maze, start: Cell) -> list[list[int]]:
    """The fewest moves to each cell; UNREACHED for walls and cells out of reach."""
    steps = [[-1] * len(row) for row in maze]  # not reached yet
    steps[start[0]][start[1]] = 0
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        for row, col in neighbours(maze, here):
            if steps[row][col] == -1:
                steps[row][col] = steps[here[0]][here[1]] + 1
                frontier.append((row, col))
    return [[UNREACHED if moves == -1 else moves for moves in row] for row in steps]


def shortest_path(maze: Maze, start: Cell, end: Cell) -> Path | None:
    """Search breadth first, noting where each cell was reached from; then walk back."""
    came_from = {start: start}
    frontier = deque([start])
    while frontier and end not in came_from:
        here = frontier.popleft()
        for cell in neighbours(maze, here):
            if cell not in came_from:
                came_from[cell] = here
                frontier.append(cell)
    if end not in came_from:
        return None
    path = [end]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
