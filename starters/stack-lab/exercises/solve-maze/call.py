def call(solver, case):
    """The answer is what it returned, and the grid as it left it. "7" is as good as 7."""
    returned = solver.solve_maze(case.grid, *case.start)
    maze = [[int(cell) if str(cell).isdecimal() else cell for cell in row] for row in case.grid]
    return {"returned": returned, "maze": maze}


def show(case):
    return f"solve_maze({case.grid}, {case.start[0]}, {case.start[1]})"
