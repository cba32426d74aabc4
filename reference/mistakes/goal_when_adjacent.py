"""You step on to the end as soon as it is a neighbour. That is a fine shortcut, but this task
tries the neighbours strictly in its order, and stops only when the end is on top of the
stack.
"""

# Band: 75-90%

from itertools import permutations

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
WHICH = 0
# Variant: WHICH = 1 to 23


def neighbours(maze, cell):
    for down, right in list(permutations(ORDER))[WHICH]:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return stack
        if end in neighbours(maze, stack[-1]):
            return [*stack, end]
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return None
