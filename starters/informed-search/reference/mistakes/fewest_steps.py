"""Your path has the fewest steps, but not the least cost. Add up the costs that `successors` gives,
and go on from the cheapest cell."""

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
        for cell, _ in problem.successors(here):
            cost = cost_to[here] + 1
            if cell not in cost_to or cost < cost_to[cell]:
                cost_to[cell] = cost
                came_from[cell] = here
                frontier.push(cell, (cost + estimate(cell), cost))
    return None


def walk_back(came_from, last):
    path = []
    while last is not None:
        path.append(last)
        last = came_from[last]
    return path[::-1]
