def adjacent(maze, node):
    for dr, dc in [(-1, 0), (0, 1), (1, 0), (0, -1)]:
        r, c = node[0] + dr, node[1] + dc
        if r < 0 or c < 0 or r >= len(maze) or c >= len(maze[0]):
            continue
        if maze[r][c] != 1:
            yield (r, c)


def explore(maze, start, take):
    """One search for all three: only the end of the list that we take from differs."""
    frontier, parents = [start], {start: None}
    while frontier:
        node = frontier.pop(take)
        for child in adjacent(maze, node):
            if child not in parents:
                parents[child] = node
                frontier.append(child)
    return parents


def unwind(parents, node):
    path = []
    while node in parents:
        path.append(node)
        node = parents[node]
    return path[::-1]


def dfs_path(maze, start, end):
    return unwind(explore(maze, start, -1), end)


def shortest_path(maze, start, end):
    return unwind(explore(maze, start, 0), end)


def bfs_steps(maze, start):
    steps = [[0] * len(row) for row in maze]
    for (r, c), parent in explore(maze, start, 0).items():
        if parent:
            steps[r][c] = steps[parent[0]][parent[1]] + 1
    return steps
