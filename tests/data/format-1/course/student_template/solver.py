def stay(maze, start):
    raise NotImplementedError
