"""A stack that is a list, holding for each cell the neighbours that are left to try."""


class Stack(list):
    push = list.append

    def peek(self):
        return self[-1]

    def is_empty(self):
        return not self


def around(row, col):
    yield from ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1))


def solve_maze(maze, row, col):
    step = maze[row][col] = 1
    stack = Stack()
    stack.push(around(row, col))
    while stack:
        for row, col in stack[-1]:
            if maze[row][col] == "G":
                return True
            if maze[row][col] == " ":
                step = maze[row][col] = step + 1
                stack.push(around(row, col))
                break
        else:
            stack.pop()
    return False
