"""You head for the goal whatever it costs. Order the frontier by the estimate plus the cost so far,
not by the estimate alone."""

from problems import PriorityQueue


def a_star(problem):
    return best_first(problem, problem.estimate)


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
            if cell not in cost_to or cost < cost_to[cell]:
                cost_to[cell] = cost
                came_from[cell] = here
                frontier.push(cell, estimate(cell))
    return None


def walk_back(came_from, last):
    path = []
    while last is not None:
        path.append(last)
        last = came_from[last]
    return path[::-1]
