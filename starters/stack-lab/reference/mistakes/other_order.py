"""Your search tries the neighbours in another order. The task's is up, right, down, left, and up is
`row - 1`."""

UP, RIGHT, DOWN, LEFT = (-1, 0), (0, 1), (1, 0), (0, -1)
TRIED = [UP, DOWN, LEFT, RIGHT]
# Variant: TRIED = [UP, LEFT, DOWN, RIGHT]
# Variant: TRIED = [DOWN, RIGHT, UP, LEFT]
# Variant: TRIED = [LEFT, DOWN, RIGHT, UP]
# Variant: TRIED = [RIGHT, DOWN, LEFT, UP]


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def peek(self):
        return self.items[-1]

    def is_empty(self):
        return len(self.items) == 0


def solve_maze(maze, row, col):
    count = 1
    maze[row][col] = count
    stack = Stack()
    stack.push((row, col))
    while not stack.is_empty():
        row, col = stack.peek()
        for down, right in TRIED:
            ahead = maze[row + down][col + right]
            if ahead == "G":
                return True
            if ahead == " ":
                count += 1
                maze[row + down][col + right] = count
                stack.push((row + down, col + right))
                break
        else:
            stack.pop()
    return False
