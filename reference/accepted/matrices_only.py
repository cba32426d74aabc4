"""No sets, dicts or helpers: marks go in matrices, and the path is read back from the distances."""

MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
UNREACHED = 0


def dfs_path(maze, start, end):
    rows, cols = len(maze), len(maze[0])
    trail = [start]
    while trail:
        row, col = trail[-1]
        maze[row][col] = 2
        if row == end[0] and col == end[1]:
            return trail
        for down, right in MOVES:
            r, c = row + down, col + right
            if r < 0 or c < 0 or r >= rows or c >= cols:
                continue
            if maze[r][c] == 0:
                maze[r][c] = 2
                trail.append((r, c))
                break
        else:
            maze[row][col] = 3
            trail.pop()
    return None


def bfs_steps(maze, start):
    rows, cols = len(maze), len(maze[0])
    steps = [[UNREACHED] * cols for _ in range(rows)]
    seen = [[False] * cols for _ in range(rows)]
    steps[start[0]][start[1]] = 0
    seen[start[0]][start[1]] = True
    queue, front = [start], 0
    while front < len(queue):
        row, col = queue[front]
        front += 1
        for down, right in MOVES:
            r, c = row + down, col + right
            if r < 0 or c < 0 or r >= rows or c >= cols:
                continue
            if maze[r][c] != 1 and not seen[r][c]:
                seen[r][c] = True
                steps[r][c] = steps[row][col] + 1
                queue.append((r, c))
    return steps


def shortest_path(maze, start, end):
    rows, cols = len(maze), len(maze[0])
    steps = [[-1] * cols for _ in range(rows)]
    steps[start[0]][start[1]] = 0
    queue = [start]
    while queue:
        row, col = queue.pop(0)
        for down, right in MOVES:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and maze[r][c] == 0 and steps[r][c] == -1:
                steps[r][c] = steps[row][col] + 1
                queue.append((r, c))
    row, col = end
    if steps[row][col] == -1:
        return None
    path = [end]
    while steps[row][col] > 0:
        for down, right in MOVES:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and steps[r][c] == steps[row][col] - 1:
                row, col = r, c
                break
        path.append((row, col))
    path.reverse()
    return path
