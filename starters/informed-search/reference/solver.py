"""The reference solution. Every expected answer, and every count of effort, comes from it."""

from collections import deque

from problems import PriorityQueue

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def cheapest_path(problem):
    return best_first(problem, lambda cell: 0)


def a_star(problem):
    return best_first(problem, problem.estimate)


def best_first(problem, estimate):
    """Of cells that tie, the one that is cheapest so far goes first. That is the slowest way to
    break ties, so no other honest A* asks about more cells than this one."""
    cost_to = {problem.start: 0}
    came_from = {problem.start: None}
    frontier = PriorityQueue()
    frontier.push(problem.start, None)
    while frontier:
        here = frontier.pop()
        if problem.is_goal(here):
            return walk_back(came_from, here)
        for cell, step in problem.successors(here):
            cost = cost_to[here] + step
            if cell not in cost_to or cost < cost_to[cell]:
                cost_to[cell] = cost
                came_from[cell] = here
                frontier.push(cell, (cost + estimate(cell), cost))
    return None


def visit_all(maze, start, goals):
    """Breadth-first search over states: a cell, and the goals that are still to visit."""
    first = (start, frozenset(goals) - {start})
    came_from = {first: None}
    frontier = deque([first])
    while frontier:
        here, left = state = frontier.popleft()
        if not left:
            return [cell for cell, _ in walk_back(came_from, state)]
        for cell in neighbours(maze, here):
            after = (cell, left - {cell})
            if after not in came_from:
                came_from[after] = state
                frontier.append(after)
    return None


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def walk_back(came_from, last):
    path = []
    while last is not None:
        path.append(last)
        last = came_from[last]
    return path[::-1]
