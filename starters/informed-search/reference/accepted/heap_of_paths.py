"""Whole paths on a heap, ties broken towards the goal, and every order of the goals tried."""

from heapq import heappop, heappush
from itertools import pairwise, permutations


def a_star(problem, weight=1):
    heap, done = [(0, 0, [problem.start])], set()
    while heap:
        _, minus_cost, path = heappop(heap)
        if path[-1] in done:
            continue
        done.add(path[-1])
        options = problem.successors(path[-1])
        if problem.is_goal(path[-1]):
            return path
        for cell, step in options:
            cost = step - minus_cost
            heappush(heap, (cost + weight * problem.estimate(cell), -cost, [*path, cell]))
    return None


def cheapest_path(problem):
    return a_star(problem, weight=0)


def routes_from(maze, source):
    routes, queue = {source: []}, [source]
    for r, c in queue:
        for y, x in ((r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)):
            is_open = y in range(len(maze)) and x in range(len(maze[0])) and not maze[y][x]
            if is_open and (y, x) not in routes:
                routes[y, x] = [*routes[r, c], (y, x)]
                queue.append((y, x))
    return routes


def visit_all(maze, start, goals):
    routes = {cell: routes_from(maze, cell) for cell in [start, *goals]}
    if any(goal not in routes[start] for goal in goals):
        return None
    walks = (
        [start] + [cell for a, b in pairwise([start, *order]) for cell in routes[a][b]]
        for order in permutations(goals)
    )
    return min(walks, key=len)
