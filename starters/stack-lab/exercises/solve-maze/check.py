SLIP = 0.85  # what a right search keeps for each slip in how it reports
OTHER_ORDER = 0.75


def check(args, expected, got):
    if not isinstance(got, dict) or "maze" not in got:
        return "solve_maze should return True or False."
    if [len(row) for row in got["maze"]] != [len(row) for row in expected["maze"]]:
        return "The maze has changed its shape. Only write numbers into it."
    before, wanted, given = by_cell(args[0]), by_cell(expected["maze"]), by_cell(got["maze"])
    faults = []
    if wrong := [cell for cell in wanted if given[cell] != wanted[cell]]:
        first = min(wrong, key=lambda cell: wanted[cell] if type(wanted[cell]) is int else 1e9)
        sentence = f"Cell {first} should hold {wanted[first]!r}, not {given[first]!r}."
        faults.append((share_for(before, wanted, given, tuple(args[1])), sentence))
    if got["returned"] != expected["returned"]:
        sentence = f"You returned {got['returned']!r}, but the answer is {expected['returned']}."
        faults.append((SLIP if got["returned"] is None else 0, sentence))
    if not faults:
        return None
    return faults[0][0] * (faults[1][0] if len(faults) > 1 else 1), faults[0][1]


def by_cell(maze):
    return {(row, col): mark for row, marks in enumerate(maze) for col, mark in enumerate(marks)}


def share_for(before, wanted, given, start):
    """What wrong numbers keep: most, if they follow a depth-first search one by one."""
    changed = [cell for cell in before if given[cell] != before[cell] and before[cell] != "G"]
    if not changed or any(before[cell] != " " or type(given[cell]) is not int for cell in changed):
        return 0
    numbers = sorted(given[cell] for cell in changed)
    if not any(numbers == list(range(first, first + len(numbers))) for first in (0, 1, 2)):
        return 0
    order = visits(given, changed, start)
    right = visits(wanted, [cell for cell in wanted if type(wanted[cell]) is int], start)
    if order == right:
        return SLIP
    return OTHER_ORDER if is_depth_first(before, order) else 0


def visits(numbers, cells, start):
    return [start, *sorted(set(cells) - {start}, key=numbers.get)]


def is_depth_first(maze, order):
    """It leaves no cell while that has a free neighbour, and stops only at the goal or for good."""
    free = {cell for cell, mark in maze.items() if mark in " G"} - {order[0]}
    goal = next(cell for cell, mark in maze.items() if mark == "G")
    trail = [order[0]]
    for cell in [*order[1:], goal]:
        while trail and not free & around(trail[-1]):
            trail.pop()
        if not trail or cell not in around(trail[-1]):
            return not trail and cell == goal
        free.remove(cell)
        trail.append(cell)
    return True


def around(cell):
    row, col = cell
    return {(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)}
