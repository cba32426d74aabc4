"""Fill in the class and the function below. Each has a task that explains it, with an example."""


class Stack:
    """A pile of items: the last one in is the first one out."""

    def __init__(self):
        raise NotImplementedError

    def push(self, item):
        raise NotImplementedError

    def pop(self):
        raise NotImplementedError

    def peek(self):
        raise NotImplementedError

    def is_empty(self):
        raise NotImplementedError


def solve_maze(maze, row, col):
    """Number the cells as you search from (row, col). Return whether you reached the goal."""
    raise NotImplementedError
