"""The built-in cases leave no room for a guess, or for a search with a limit of its own."""

from functools import partial
from heapq import heappop, heappush
from itertools import permutations

import pytest
from msgspec.structs import replace
from searches import (
    BFS,
    DFS,
    NAMES,
    ORDER,
    SHORTEST,
    answer,
    built_in,
    explore,
    percent,
    solver,
    without_the_largest,
)


def open_cells(case):
    return list(filter(case.maze.is_open, case.maze.cells()))


def between_the_ends(case, cells):
    start, end = case.maze.start, case.maze.end
    return list(dict.fromkeys([start, *(cell for cell in cells if cell != end), end]))


def line(case):
    (row, col), (last_row, last_col) = case.maze.start, case.maze.end
    rows = range(row, last_row, 1 if last_row > row else -1)
    cols = range(col, last_col, 1 if last_col > col else -1)
    return between_the_ends(case, [(r, col) for r in rows] + [(last_row, c) for c in cols])


def flood(case, take):
    return list(explore(replace(case, takes_end=False), take))


def as_the_crow_flies(case):
    row, col = case.maze.start
    return [
        [0 if wall else abs(r - row) + abs(c - col) for c, wall in enumerate(walls)]
        for r, walls in enumerate(case.maze.rows)
    ]


PATH_GUESSES = {
    **{repr(value): lambda case, value=value: value for value in (None, [], False, -1, "", "RD")},
    "[start]": lambda case: [case.maze.start],
    "[start, end]": lambda case: between_the_ends(case, []),
    "a line": line,
    "a line, less its walls": lambda case: list(filter(case.maze.is_open, line(case))),
    "a line, or else None": lambda c: line(c) if all(map(c.maze.is_open, line(c))) else None,
    "every open cell": open_cells,
    "every open cell, between the ends": lambda case: between_the_ends(case, open_cells(case)),
    "every cell in reach": partial(flood, take="oldest"),
    "every cell in reach, depth first": partial(flood, take="one"),
    "every cell in reach, the end last": lambda case: between_the_ends(case, flood(case, "one")),
}
GRID_GUESSES = {
    **{f"all {n}": lambda c, n=n: [[n] * len(row) for row in c.maze.rows] for n in (0, 1, 2, -1)},
    "the maze": lambda case: list(map(list, case.maze.rows)),
    "1 in every open cell": lambda case: [[1 - wall for wall in row] for row in case.maze.rows],
    "as the crow flies": as_the_crow_flies,
}


@pytest.mark.parametrize("name", NAMES)
def test_a_guess_earns_nothing_even_behind_a_table_of_the_public_answers(name):
    exercise = without_the_largest(built_in(name))
    guesses = GRID_GUESSES if name == BFS else PATH_GUESSES
    shares = {guess: percent(exercise, guesses[guess]) for guess in guesses}
    for guess in ["as the crow flies"] if name == BFS else ["None", "[start, end]", "a line"]:
        shares[f"a table, then {guess}"] = percent(
            exercise, lambda case, g=guess: guesses[g](case) if case.hidden else case.expected
        )
    assert not {guess: share for guess, share in shares.items() if share}


def test_learning_the_public_answers_does_not_open_the_gate():
    def solve(case):
        return answer(case, take="oldest") if case.hidden else case.expected

    assert percent(built_in(DFS), solve) <= 40


def capped_path(most):
    return lambda case, path: path if path and len(path) <= most else None


def capped_count(most):
    return lambda case, grid: [[min(moves, most) for moves in row] for row in grid]


def shortest_if_deep(case, path):
    return answer(case, take="oldest") if path and len(path) > 2048 else path


def crashes_if_large(case, path):
    return path or (len(explore(case)) > 2000 and [][0]) or None


def gives_up_after_4096_steps(case, path):
    return path if path and 2 * len(explore(case)) - len(path) <= 4096 else None


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        *((name, {"most_waiting": size}) for name in (BFS, SHORTEST) for size in (256, 1000, 1024)),
        *(
            (SHORTEST, {"most_waiting": 1000, "order": each})
            for each in [*permutations(ORDER)][1::5]
        ),
        *((name, {"most": 20_000}) for name in (BFS, SHORTEST)),
        *(
            (name, fault)
            for name in (DFS, SHORTEST)
            for fault in (capped_path(2048), crashes_if_large)
        ),
        (BFS, capped_count(2048)),
        (DFS, {"most": 2048}),
        (DFS, gives_up_after_4096_steps),
        (DFS, shortest_if_deep),
    ],
)
def test_a_limit_below_the_sizes_in_the_task_costs_the_large_group(name, fault):
    large = replace(built_in(name).groups[-1], hidden=())
    assert percent(replace(built_in(name), groups=(large,)), solver(name, fault)) < 100


@pytest.mark.parametrize("name", [BFS, SHORTEST])
def test_a_flood_that_scans_the_grid_for_each_distance_has_time(name):
    """It looks at some 30 million cells a second, and should need a quarter of its limit."""
    group = built_in(name).groups[-1]
    for case in group.public + group.hidden:
        moves = {None: -1}
        for cell, before in explore(replace(case, takes_end=False), "oldest").items():
            moves[cell] = moves[before] + 1
        furthest = max(moves.values())
        assert furthest * case.cells <= 8_000_000 * group.seconds, case.name


@pytest.mark.parametrize("weight", [1, 1.5, 2, 10])
def test_an_a_star_is_right_only_if_its_estimate_is_never_too_high(weight):
    def solve(case):
        (row, col), heap, seen = case.maze.end, [(0, [case.maze.start])], set()
        while heap:
            _, path = heappop(heap)
            if path[-1] == case.maze.end:
                return path
            for cell, _ in case.maze.successors(path[-1]) if path[-1] not in seen else ():
                estimate = weight * (abs(cell[0] - row) + abs(cell[1] - col))
                heappush(heap, (len(path) + estimate, [*path, cell]))
            seen.add(path[-1])
        return None

    exercise = without_the_largest(built_in(SHORTEST))
    public = tuple(replace(group, hidden=()) for group in exercise.groups)
    assert (percent(replace(exercise, groups=public), solve) == 100) == (weight == 1)
