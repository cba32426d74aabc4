def check(args, expected, got):
    if not isinstance(got, dict) or "maze" not in got:
        return "solve_maze should return True or False."
    if [len(row) for row in got["maze"]] != [len(row) for row in expected["maze"]]:
        return "The maze has changed its shape. Only write numbers into it."
    wrong = [
        (wanted if isinstance(wanted, int) else float("inf"), (row, col), wanted)
        for row, cells in enumerate(expected["maze"])
        for col, wanted in enumerate(cells)
        if got["maze"][row][col] != wanted
    ]
    if wrong:
        _, (row, col), wanted = min(wrong)  # the first step that went astray
        return f"Cell {(row, col)} should hold {wanted!r}, not {got['maze'][row][col]!r}."
    if got["returned"] != expected["returned"]:
        return f"You returned {got['returned']!r}, but the answer is {expected['returned']}."
    return None
