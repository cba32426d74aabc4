def call(solver, case):
    return solver.Solution().clear_path(case.maze)


def show(case):
    return f"Solution().clear_path({case.maze})"
