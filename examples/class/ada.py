from collections import deque

DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def next_cells(maze, r, c):
    around = [(r + dr, c + dc) for dr, dc in DIRECTIONS]
    inside = [(y, x) for y, x in around if 0 <= y < len(maze) and 0 <= x < len(maze[0])]
    return [(y, x) for y, x in inside if maze[y][x] == 0]


def dfs_path(maze, start, end):
    path, used = [start], {start}
    while path and path[-1] != end:
        options = [cell for cell in next_cells(maze, *path[-1]) if cell not in used]
        if options:
            used.add(options[0])
            path.append(options[0])
        else:
            path.pop()
    return path or None


def distances(maze, origin):
    distance, todo = {origin: 0}, deque([origin])
    while todo:
        current = todo.popleft()
        for cell in next_cells(maze, *current):
            if cell not in distance:
                distance[cell] = distance[current] + 1
                todo.append(cell)
    return distance


def bfs_steps(maze, start):
    distance = distances(maze, start)
    return [[distance.get((r, c), 0) for c in range(len(maze[0]))] for r in range(len(maze))]


def shortest_path(maze, start, end):
    distance = distances(maze, start)
    if end not in distance:
        return None
    path = [end]
    while path[-1] != start:
        path.append(min(next_cells(maze, *path[-1]), key=distance.get))
    return path[::-1]
