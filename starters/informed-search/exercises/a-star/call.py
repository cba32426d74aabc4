from problems import Problem


def call(solver, case):
    return solver.a_star(Problem(case.start, case.end, case.successors))
