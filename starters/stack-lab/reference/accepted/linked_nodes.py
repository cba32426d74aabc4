"""A linked stack, and a search that pushes every neighbour and numbers a cell when it is popped."""


class Node:
    def __init__(self, item, below):
        self.item = item
        self.below = below


class Stack:
    def __init__(self):
        self.top = None

    def push(self, item):
        self.top = Node(item, self.top)

    def pop(self):
        item = self.peek()
        self.top = self.top.below
        return item

    def peek(self):
        return self.top.item

    def is_empty(self):
        return self.top is None


def solve_maze(maze, row, col):
    waiting = Stack()
    waiting.push([row, col])
    number = 0
    while not waiting.is_empty():
        r, c = waiting.pop()
        if maze[r][c] == "G":
            return True
        if maze[r][c] == " ":
            number += 1
            maze[r][c] = str(number)
            for cell in ([r, c - 1], [r + 1, c], [r, c + 1], [r - 1, c]):
                waiting.push(cell)
    return False
