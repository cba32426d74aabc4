"""You return the moves, or the path as text. The task asks for the cells themselves: a list of
(row, col) tuples, from the start to the end.
"""

# Band: 75-90%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]
FORM = "letters"
# Variant: FORM = "list of letters"
# Variant: FORM = "text of cells"


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def spell(path):
    moves = [(b[0] - a[0], b[1] - a[1]) for a, b in zip(path, path[1:])]
    letters = {(-1, 0): "U", (0, 1): "R", (1, 0): "D", (0, -1): "L"}
    word = "".join(letters[move] for move in moves)
    return {"letters": word, "list of letters": list(word), "text of cells": str(path)}[FORM]


def dfs_path(maze, start, end):
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return spell(stack)
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return None


def shortest_path(maze, start, end):
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return spell(path)
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None
