def grid_of(case):
    grid = [["+" if wall else " " for wall in row] for row in case.maze]
    grid[case.end[0]][case.end[1]] = "G"
    return grid


def call(solver, case):
    """The answer is what it returned, and the grid as it left it. 7 and "7" are alike."""
    grid = grid_of(case)
    returned = solver.solve_maze(grid, *case.start)
    return {"returned": returned, "maze": [[str(cell) for cell in row] for row in grid]}


def show(case):
    return f"solve_maze({grid_of(case)}, {case.start[0]}, {case.start[1]})"
