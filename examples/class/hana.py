DR = [-1, 0, 1, 0]
DC = [0, 1, 0, -1]


def flood(maze, start):
    h, w = len(maze), len(maze[0])
    d = [[0] * w for _ in range(h)]
    prev = {start: None}
    q = [start]
    while q:
        r, c = q.pop(0)
        for k in range(4):
            nr, nc = r + DR[k], c + DC[k]
            if 0 <= nr < h and 0 <= nc < w and maze[nr][nc] == 0 and (nr, nc) not in prev:
                prev[nr, nc] = (r, c)
                d[nr][nc] = d[r][c] + 1
                q.append((nr, nc))
    return d, prev


def bfs_steps(maze, start):
    return flood(maze, start)[0]


def shortest_path(maze, start, end):
    prev = flood(maze, start)[1]
    path = [end]
    while path[0] != start:
        path.insert(0, prev[path[0]])
    return path


def dfs_path(maze, start, end):
    order = []

    def visit(r, c):
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            maze[r][c] = 5
            order.append((r, c))
            return (r, c) == end or any(visit(r + DR[k], c + DC[k]) for k in range(4))
        return False

    return order if visit(*start) else None
