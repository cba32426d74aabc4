"""Your search is depth-first, but it tries the neighbours in another order than the task's:
{{ MOVES }}. In your list of moves, each is (change of row, change of column).
"""

# Band: 75-90%

from itertools import permutations

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
WHICH = 0
# Variant: WHICH = 1 to 20


def tried():
    """Any order but the task's, and those of push_all_mark_on_pop and up_is_down."""
    known = [ORDER, ORDER[::-1], [(-down, right) for down, right in ORDER]]
    return [order for order in permutations(ORDER) if list(order) not in known][WHICH]


def neighbours(maze, cell):
    for down, right in tried():
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return stack
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return None
