"""Fill in the functions below. Each has a task that explains it, with an example.

problems.py has a PriorityQueue that you may import, and `drawn` to make problems of your own.
"""


def cheapest_path(problem):
    """A list of cells from problem.start to the goal, of least cost. None if there is no path."""
    raise NotImplementedError


def a_star(problem):
    """The same, asking for the successors of as few cells as you can."""
    raise NotImplementedError


def visit_all(maze, start, goals):
    """A shortest walk from start through every goal. None if a goal is out of reach."""
    raise NotImplementedError
