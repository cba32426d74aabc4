import sys

import matplotlib.pyplot as plt

sys.setrecursionlimit(5000)
name = input("Your name? ")
visited = set()
route = []


def ok(maze, r, c):
    return 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] != 1


def dfs_path(maze, start, end):
    r, c = start
    if not ok(maze, r, c) or start in visited:
        return None
    visited.add(start)
    route.append(start)
    print("now at", start)
    if start == end:
        return route
    for step in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
        if dfs_path(maze, step, end):
            return route
    route.pop()
    return None


def search(maze, start):
    found = {start: (0, None)}
    line = [start]
    for r, c in line:
        for step in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if ok(maze, *step) and step not in found:
                found[step] = (found[r, c][0] + 1, (r, c))
                line.append(step)
    return found


def bfs_steps(maze, start):
    table = [[0 for _ in row] for row in maze]
    for (r, c), (moves, _) in search(maze, start).items():
        table[r][c] = moves
    return table


def shortest_path(maze, start, end):
    found = search(maze, start)
    answer = []
    while end in found:
        answer.insert(0, end)
        end = found[end][1]
    return answer


demo = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
print(name, dfs_path(demo, (0, 0), (2, 0)))
plt.imshow(bfs_steps(demo, (0, 0)))
exit()
