"""No heap: the best cell is looked up in a dict, newest first. Goals are bits of a number."""


def a_star(problem):
    paths = {problem.start: (0, (problem.start,))}
    waiting = {problem.start: problem.estimate(problem.start)}
    while waiting:
        best = min(reversed(waiting), key=waiting.get)
        del waiting[best]
        so_far, path = paths[best]
        if problem.is_goal(best):
            return list(path)
        for cell, cost in reversed(problem.successors(best)):
            if cell not in paths or so_far + cost < paths[cell][0]:
                paths[cell] = (so_far + cost, (*path, cell))
                waiting[cell] = so_far + cost + problem.estimate(cell)
    return None


cheapest_path = a_star


def visit_all(maze, start, goals):
    bit = {goal: 1 << index for index, goal in enumerate(goals)}
    floor = {(r, c) for r, row in enumerate(maze) for c, wall in enumerate(row) if not wall}
    level = {(start, bit.get(start, 0)): [start]}
    seen = set(level)
    while level:
        following = {}
        for ((r, c), bits), walk in level.items():
            if bits == sum(bit.values()):
                return walk
            for cell in floor & {(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)}:
                state = (cell, bits | bit.get(cell, 0))
                if state not in seen:
                    seen.add(state)
                    following[state] = [*walk, cell]
        level = following
    return None
