from problems import Problem


def call(solver, case):
    return solver.a_star(Problem(case.start, case.end, case.successors))


def show(case):
    return f"a_star(drawn(*{case.drawing}, start={case.start}, goal={case.end}))"
