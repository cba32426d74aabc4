"""A search that found the end, but kept a poor record of the way there."""

from grader.mazes.maze import Cell, Maze

KEEPS = 0.55


def mend(maze: Maze, cells: list[Cell]) -> list[Cell] | None:
    """The path within a list that keeps its dead ends, passes a cell twice, or skips a cell or two.

    None unless a search could have made the list: it grows from the start, through open cells, and
    stops at the end. That is what tells it from a guess, such as a list of every open cell.
    """
    goals = maze.goals or (maze.end,)
    arrival = next((index for index, cell in enumerate(cells) if cell in goals), None)
    if arrival is None or cells[0] != maze.start:
        return None
    # A search that pushes all of a cell's neighbours may list a few of them after the end.
    if len(cells) - arrival > len(maze.rules.steps) or not all(map(maze.is_open, cells)):
        return None
    came_from, order = {maze.start: maze.start}, {maze.start: 0}
    for before, cell in zip(cells, cells[1 : arrival + 1]):
        if cell in order:
            continue
        # The latest neighbour is the one that a depth-first search was standing on.
        known = [each for each in _neighbours(maze, cell) if each in order]
        steps = [max(known, key=order.__getitem__), cell] if known else _bridge(maze, before, cell)
        if not steps:
            return None
        for parent, child in zip(steps, steps[1:]):
            came_from.setdefault(child, parent)
            order.setdefault(child, len(order))
    path = [cells[arrival]]
    while path[-1] != maze.start:
        path.append(came_from[path[-1]])
    return path[::-1]


def _bridge(maze: Maze, before: Cell, after: Cell) -> list[Cell]:
    """Across one missing cell, or two. A longer gap would have us do the search."""
    ways = [[before, cell] for cell in _neighbours(maze, before)]
    ways += [[*way, cell] for way in ways for cell in _neighbours(maze, way[-1])]
    return next(([*way, after] for way in ways if maze.is_move(way[-1], after)), [])


def _neighbours(maze: Maze, cell: Cell) -> list[Cell]:
    return [each for each, _ in maze.successors(cell)]
