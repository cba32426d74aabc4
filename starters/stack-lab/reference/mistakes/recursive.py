"""The numbers are right, but the search is recursive. Keep the way back on a Stack instead."""


def solve_maze(maze, row, col):
    count = 0

    def visit(row, col):
        nonlocal count
        if maze[row][col] != " ":
            return maze[row][col] == "G"
        count += 1
        maze[row][col] = count
        return any(visit(row + r, col + c) for r, c in ((-1, 0), (0, 1), (1, 0), (0, -1)))

    return visit(row, col)
