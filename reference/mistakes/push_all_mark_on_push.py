"""You push all the neighbours at once, marking each as you push it. So cells are claimed before
the search gets there, and the last one pushed comes off first. Push one neighbour at a time, in
the task's order.
"""

# Band: 75-90%

from itertools import permutations

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
WHICH = 0  # the last order, 23, is push_all_reversed_mark_on_push
# Variant: WHICH = 1 to 22


def neighbours(maze, cell):
    for down, right in list(permutations(ORDER))[WHICH]:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    stack, seen = [[start]], {start}
    while stack:
        path = stack.pop()
        if path[-1] == end:
            return path
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append([*path, cell])
    return None
