from grid import free_neighbours


def dfs_path(maze, start, end):
    stack = [start]
    while len(stack) > 0:
        x, y = stack[-1]
        maze[x][y] = 2  # 已经走过
        if (x, y) == end:
            print("找到了")
            return stack
        step = next(free_neighbours(maze, (x, y)), None)
        if step is None:
            stack.pop()
        else:
            stack.append(step)
    return None


def bfs_steps(maze, start):
    steps = [[0] * len(row) for row in maze]
    queue = [start]
    while queue:
        x, y = queue.pop(0)
        for i, j in free_neighbours(maze, (x, y)):
            if steps[i][j] == 0:
                steps[i][j] = steps[x][y] + 1
                queue.append((i, j))
    return steps


def shortest_path(maze, start, end):
    queue = [(start, [start])]
    maze[start[0]][start[1]] = 2
    while queue:
        pos, path = queue.pop(0)
        if pos == end:
            return path
        for x, y in free_neighbours(maze, pos):
            maze[x][y] = 2
            queue.append(((x, y), path + [(x, y)]))
    return None
