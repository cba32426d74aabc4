def stay(maze, start):
    return []
