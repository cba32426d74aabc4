def call(solver, case):
    """Runs each line, and returns what each gave. What `push` returns does not matter."""
    names, results = {"Stack": solver.Stack}, []
    for line in case.calls:
        if " = " in line or ".push(" in line:
            exec(line, names)
            results.append(None)
        else:
            results.append(eval(line, names))
    return results
