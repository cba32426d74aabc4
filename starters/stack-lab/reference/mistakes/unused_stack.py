"""The numbers are right, but the search keeps its cells in a list. Use your Stack."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]  # up, right, down, left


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
    stack = [(row, col)]
    while stack:
        row, col = stack[-1]
        for down, right in MOVES:
            ahead = maze[row + down][col + right]
            if ahead == "G":
                return True
            if ahead == " ":
                count += 1
                maze[row + down][col + right] = count
                stack.append((row + down, col + right))
                break
        else:
            stack.pop()
    return False
