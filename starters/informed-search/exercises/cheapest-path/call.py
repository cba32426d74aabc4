from problems import Problem


def call(solver, case):
    return solver.cheapest_path(Problem(case.start, case.end, case.successors))
