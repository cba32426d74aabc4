"""Right solvers in learners' styles, each with the edits that put a known bug into it."""

RECURSIVE = """
def dfs_path(maze, start, end):
    rows = len(maze)
    cols = len(maze[0])
    path = []

    def go(r, c):
        if r < 0 or c < 0 or r >= rows or c >= cols:
            return False
        if maze[r][c] != 0:
            return False
        maze[r][c] = "x"
        path.append((r, c))
        if (r, c) == end:
            return True
        if go(r - 1, c) or go(r, c + 1) or go(r + 1, c) or go(r, c - 1):
            return True
        path.pop()
        return False

    if go(start[0], start[1]):
        return path
    return None
"""
STACK = """
def dfs_path(grid, s, e):
    trail, been = [s], {s}
    while len(trail) > 0:
        y, x = trail[-1]
        if (y, x) == e:
            return trail
        options = [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
        options = [(a, b) for a, b in options if 0 <= a < len(grid) and 0 <= b < len(grid[0])]
        options = [(a, b) for a, b in options if grid[a][b] == 0 and (a, b) not in been]
        if options:
            been.add(options[0])
            trail.append(options[0])
        else:
            trail.pop()
"""
FLOOD = """
def bfs_steps(maze, start):
    h, w = len(maze), len(maze[0])
    far = [[0 for _ in line] for line in maze]
    done = {start}
    todo = [(start, 0)]
    while todo:
        (i, j), n = todo.pop(0)
        far[i][j] = n
        for a, b in (i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1):
            if a < 0 or b < 0: continue
            if a >= h or b >= w: continue
            if maze[a][b] == 0 and (a, b) not in done:
                done.add((a, b))
                todo.append(((a, b), n + 1))
    return far
"""
PARENTS = """
from collections import deque

def shortest_path(maze, start, end):
    R, C = len(maze), len(maze[0])
    parent = {start: None}
    q = deque([start])
    while q:
        x, y = q.popleft()
        for dx, dy in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
            nx, ny = x + dx, y + dy
            if nx in range(R) and ny in range(C) and not maze[nx][ny] and (nx, ny) not in parent:
                parent[nx, ny] = (x, y)
                q.append((nx, ny))
    if end not in parent: return None
    way = [end]
    while way[-1] != start:
        way.append(parent[way[-1]])
    way.reverse()
    return way
"""
BUGS = {
    RECURSIVE: {
        "no-bounds-check": ("r < 0 or c < 0 or r >= rows or c >= cols", "False"),
        "other-order": ("go(r, c + 1) or go(r + 1, c)", "go(r + 1, c) or go(r, c + 1)"),
        "visit-order": ("path.pop()", "pass"),
        "false-for-no-path": ("return None", "return False"),
        "start-left-out": ("return path", "return path[1:]"),
    },
    STACK: {
        "start-not-marked": ("[s], {s}", "[s], set()"),
        "no-path-crash": ("len(trail) > 0", "True"),
        "skips-first-row": ("0 <= a < len(grid) and 0 <= b", "0 < a < len(grid) and 0 < b"),
        "returns-pair": ("return trail", "return trail, len(trail)"),
        "only-down-and-right": (
            "(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)",
            "(y, x + 1), (y + 1, x)",
        ),
    },
    FLOOD: {
        "start-counted-as-one": ("(start, 0)", "(start, 1)"),
        "minus-one-unreached": ("[0 for", "[-1 for"),
        "no-bounds-check": ("a >= h or b >= w", "a > h or b > w"),
        "dfs-as-shortest": ("pop(0)", "pop()"),
        "swapped-rows-cols": ("h, w = ", "w, h = "),
        "reenters-start": ("done = {start}", "done = set()"),
    },
    PARENTS: {
        "reversed-path": ("way.reverse()", "pass"),
        "no-path-crash": ("if end not in parent: return None", "pass"),
        "dfs-as-shortest": ("popleft()", "pop()"),
        "assumes-square": ("len(maze), len(maze[0])", "len(maze), len(maze)"),
        "missing-direction": ("(1, 0), (-1, 0)", "(1, 0), (1, 0)"),
        "repeats-an-end": ("way = [end]", "way = [end, end]"),
    },
}


def with_bugs(source, names):
    edits = [BUGS[source][name] for name in names]
    for right, wrong in edits:
        assert source.count(right) == 1, right
        source = source.replace(right, wrong)
    return source
