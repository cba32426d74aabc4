from problems import Problem


def call(solver, case):
    return solver.cheapest_path(Problem(case.start, case.end, case.successors))


def show(case):
    return f"cheapest_path(drawn(*{case.drawing}, start={case.start}, goal={case.end}))"
