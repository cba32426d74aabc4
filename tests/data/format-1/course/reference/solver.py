def stay(maze, start):
    return [start]
