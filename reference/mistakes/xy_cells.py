"""You seem to treat cells as (x, y). Here a cell is (row, col): first how far down, then how
far across, and the maze is read as maze[row][col].
"""

# Band: 75-90%

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0
FLIPPED = "returned"
# Variant: FLIPPED = "given returned"
# Variant: FLIPPED = "given"


def neighbours(maze, cell):
    for down, right in MOVES:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def given(cell):
    return cell[::-1] if "given" in FLIPPED else cell


def returned(path):
    return [cell[::-1] for cell in path] if "returned" in FLIPPED else path


def dfs_path(maze, start, end):
    start, end = given(start), given(end)
    stack, seen = [start], {start}
    while stack:
        if stack[-1] == end:
            return returned(stack)
        for cell in neighbours(maze, stack[-1]):
            if cell not in seen:
                seen.add(cell)
                stack.append(cell)
                break
        else:
            stack.pop()
    return None


def shortest_path(maze, start, end):
    start, end = given(start), given(end)
    queue, seen = [[start]], {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return returned(path)
        for cell in neighbours(maze, path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None


def bfs_steps(maze, start):
    start = given(start)
    steps = [[UNREACHED] * len(maze[0]) for _ in maze]
    steps[start[0]][start[1]] = 0
    queue, seen = [start], {start}
    for here in queue:
        for row, col in neighbours(maze, here):
            if (row, col) not in seen:
                seen.add((row, col))
                steps[row][col] = steps[here[0]][here[1]] + 1
                queue.append((row, col))
    return list(zip(*steps)) if FLIPPED == "returned" else steps
