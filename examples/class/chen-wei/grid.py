# 迷宫的辅助函数
方向 = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def free_neighbours(maze, pos):
    for dx, dy in 方向:
        x, y = pos[0] + dx, pos[1] + dy
        if x in range(len(maze)) and y in range(len(maze[0])) and maze[x][y] == 0:
            yield x, y
