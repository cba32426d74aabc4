"""You order the frontier by the cost of the last step alone. Use the cost of the whole path so
far."""

from problems import PriorityQueue


def cheapest_path(problem):
    return best_first(problem, lambda cell: 0)


def best_first(problem, estimate):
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
            if cell not in cost_to:
                cost_to[cell] = cost
                came_from[cell] = here
                frontier.push(cell, step)
    return None


def walk_back(came_from, last):
    path = []
    while last is not None:
        path.append(last)
        last = came_from[last]
    return path[::-1]
