"""You return a dictionary. That is a fine way to keep the distances, but the task asks for a
matrix: a list of rows, of the same size as the maze.
"""

# Band: 0%

ORDER = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def neighbours(maze, cell):
    for down, right in ORDER:
        row, col = cell[0] + down, cell[1] + right
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and maze[row][col] == 0:
            yield row, col


def bfs_steps(maze, start):
    steps, queue = {start: 0}, [start]
    for here in queue:
        for cell in neighbours(maze, here):
            if cell not in steps:
                steps[cell] = steps[here] + 1
                queue.append(cell)
    return steps
