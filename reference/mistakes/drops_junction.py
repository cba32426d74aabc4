"""After a dead end, a cell goes missing from your path: the junction where you turned. When you
back up, check that you remove only the dead end, and that the cell you go on from is still
on the stack.
"""

# Band: 30-70%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def dfs_path(maze, start, end):
    here, stack, seen = start, [start], {start}
    while here != end:
        cell = next((cell for cell in neighbours(maze, here) if cell not in seen), None)
        if cell:
            here = cell
            seen.add(cell)
            stack.append(cell)
        elif stack:
            here = stack.pop()
        else:
            return None
    return stack
