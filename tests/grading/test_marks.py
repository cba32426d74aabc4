"""Marks follow understanding: each kind of fault earns the share that docs/marks.md gives it."""

from itertools import combinations, permutations
from math import inf

import pytest
from msgspec.structs import replace
from searches import (
    BFS,
    DFS,
    NAMES,
    ORDER,
    SHORTEST,
    blank_of,
    built_in,
    exercises_of,
    marked,
    percent,
    solver,
    without_the_largest,
)
from support import copy_course, edit

LETTERS = dict(zip(ORDER, "URDL"))


def on_path(change):
    return lambda case, path: change(list(map(tuple, path))) if path else path


def on_cells(reached=lambda moves: moves, wall=..., unreached=..., start=...):
    def change(case, grid):
        blank = blank_of(case)

        def value(cell, held):
            if cell == case.maze.start:
                return reached(held) if start is ... else start
            marker = unreached if case.maze.is_open(cell) else wall
            return reached(held) if held != blank else held if marker is ... else marker

        return [[value((r, c), held) for c, held in enumerate(row)] for r, row in enumerate(grid)]

    return change


def letters(path):
    return "".join(LETTERS[b[0] - a[0], b[1] - a[1]] for a, b in zip(path, path[1:]))


def junctions_dropped(case, path):
    """But never two in a row."""
    kept = []
    for before, cell in zip([None, *(path or ())], path or ()):
        is_junction = len(case.maze.successors(cell)) > 2 and cell not in (path[0], path[-1])
        if not is_junction or kept[-1] != before:
            kept.append(cell)
    return kept


def through_the_start(case, path):
    others = (cell for cell, _ in case.maze.successors(case.maze.start) if cell not in path)
    detour = next(others, None) if path else None
    return [path[0], detour, *path] if detour else path


PATH_SLIPS = {
    "reversed": on_path(lambda path: path[::-1]),
    "no start": on_path(lambda path: path[1:]),
    "no end": on_path(lambda path: path[:-1]),
    "start twice": on_path(lambda path: [path[0], *path]),
    "end twice": on_path(lambda path: [*path, path[-1]]),
    "(col, row)": on_path(lambda path: [cell[::-1] for cell in path]),
    "from (1, 1)": on_path(lambda path: [(row + 1, col + 1) for row, col in path]),
    "(row, col, step)": on_path(lambda path: [(*cell, n) for n, cell in enumerate(path)]),
    "dicts": on_path(lambda path: [{"row": row, "col": col} for row, col in path]),
    "(path, count)": lambda case, path: (path, len(path or ())),
    "(count, path)": lambda case, path: (len(path), path) if path else (-1, []),
    "(found, path)": lambda case, path: (bool(path), path or []),
    "(path, visited)": lambda case, path: (path, [case.maze.start]),
    "a dict": lambda case, path: {"moves": len(path or ()), "path": path},
    "URDL": on_path(letters),
    "u r d l": on_path(lambda path: " ".join(letters(path).lower())),
    "(down, right) moves": on_path(
        lambda p: [(b[0] - a[0], b[1] - a[1]) for a, b in zip(p, p[1:])]
    ),
    "a list of letters": on_path(lambda path: list(letters(path))),
    "arrows": on_path(lambda path: " -> ".join(map(str, path))),
    **{f"{v!r} for no path": lambda _, p, v=v: p or v for v in (False, -1, 0, inf, "No way!", "")},
}
GRID_SLIPS = {
    "from 1": on_cells(lambda moves: moves + 1),
    "from 1, but the start is 0": on_cells(lambda moves: moves + 1, start=0),
    "1 more everywhere": lambda case, grid: [[value + 1 for value in row] for row in grid],
    "transposed": lambda case, grid: list(zip(*grid)),
    "(matrix, count)": lambda case, grid: (grid, 7),
    **{f"{v} for both": on_cells(wall=v, unreached=v) for v in (-2, None, inf, 999)},
    "rows * cols for both": lambda c, grid: on_cells(wall=c.cells, unreached=c.cells)(c, grid),
    **{f"{v} for walls": on_cells(wall=v) for v in (1, "#")},
    **{f"{v} at the start": on_cells(start=v) for v in (1, 2, -1, "S")},
}
SLIPS = {DFS: PATH_SLIPS, BFS: GRID_SLIPS, SHORTEST: PATH_SLIPS}
# A fault is either how the search goes, or what is done to its answer.
SKILLS = {"no bounds": {"bounds": False}, "only squares": {"square": True}}
PATH_SKILLS = {
    "crashes with no path": lambda case, path: path or [][0],
    "[start] for no path": lambda case, path: path or [case.maze.start],
    "None if start is end": lambda case, path: path if path and path[1:] else None,
    "[] if start is end": lambda case, path: path if path and path[1:] else [],
    "twice if start is end": lambda case, path: path * 2 if path and not path[1:] else path,
}
BROKEN = {"junctions dropped": junctions_dropped, "through the start": through_the_start}


def outside(low, high, exercise, faults):
    """Those of the named faults whose share is not in the band."""
    small = without_the_largest(exercise)
    shares = {name: percent(small, solver(small.name, *each)) for name, each in faults.items()}
    return {name: share for name, share in shares.items() if not low <= share <= high}


def alone(faults):
    return {name: [fault] for name, fault in faults.items()}


@pytest.mark.parametrize("name", NAMES)
def test_a_right_search_gets_full_marks_and_a_slip_of_form_keeps_most(name):
    assert percent(built_in(name), solver(name)) == 100
    assert not outside(75, 90, built_in(name), alone(SLIPS[name]))


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        (DFS, "reversed", "no end"),
        (DFS, "no start", "no end"),
        (DFS, "URDL", "-1 for no path"),
        (SHORTEST, "no start", "(col, row)"),
        (SHORTEST, "reversed", "(path, count)"),
        (SHORTEST, "end twice", "False for no path"),
        (BFS, "from 1", "1 for walls"),
        (BFS, "from 1", "None for both"),
        (BFS, "inf for both", "transposed"),
    ],
)
def test_two_slips_on_every_maze(name, first, second):
    assert not outside(60, 90, built_in(name), {"both": [SLIPS[name][first], SLIPS[name][second]]})


def test_a_slip_that_few_mazes_show_costs_as_much():
    assert 75 <= percent(built_in(BFS), solver(BFS, on_cells(unreached=-1))) <= 90


def test_any_other_depth_first_search_keeps_most():
    orders = {str(each): [{"order": each}] for each in list(permutations(ORDER))[1:]}
    styles = {take: [{"take": take}] for take in ("all", "claims", "any", "nearest")}
    backwards = {"claims, in reverse": [{"take": "claims", "order": ORDER[::-1]}]}
    assert not outside(75, 90, built_in(DFS), orders | styles | backwards)


@pytest.mark.parametrize("name", NAMES)
def test_one_missing_skill_keeps_over_half(name):
    skills = SKILLS | {"gives up": {"most": 200}} | (PATH_SKILLS if name != BFS else {})
    assert not outside(55, 90, built_in(name), alone(skills))


@pytest.mark.parametrize("name", [DFS, SHORTEST])
def test_a_broken_path_keeps_about_half(name):
    dead_ends = {"keeps_dead_ends": True}
    faults = alone(BROKEN) | {"dead ends": [dead_ends], "no end": [dead_ends, PATH_SLIPS["no end"]]}
    assert not outside(30, 70, built_in(name), faults)


def test_a_search_that_pops_its_junctions_keeps_about_half():
    def solve(case):
        here, stack, seen = case.maze.start, [case.maze.start], {case.maze.start}
        while stack and here != case.maze.end:
            if new := [cell for cell, _ in case.maze.successors(here) if cell not in seen]:
                here = new[0]
                seen.add(here)
                stack.append(here)
            else:
                here = stack.pop()  # popping the start ends the search
        return stack or None

    assert 30 <= percent(built_in(DFS), solve) <= 70


@pytest.mark.parametrize("name", NAMES)
def test_another_algorithm_keeps_little(name):
    takes = ["oldest"] if name == DFS else ["one", "all", "claims", "any", "nearest"]
    orders = list(permutations(ORDER))[::7]
    others = {f"{t} {o}": [{"take": t, "order": o}] for t in takes for o in orders}
    assert not outside(10, 40, built_in(name), others)


@pytest.mark.parametrize("name", NAMES)
def test_faults_cost_about_their_sum_and_fixing_one_never_lowers_the_score(name):
    faults = {"other algorithm": {"take": "oldest" if name == DFS else "one"}}
    faults |= {"only squares": SKILLS["only squares"]}
    if name == BFS:
        slips = {key: GRID_SLIPS[key] for key in ("from 1", "None for both")}
    else:
        faults |= {"other order": {"order": ORDER[::-1]}, "dead ends": {"keeps_dead_ends": True}}
        faults |= {"no path": PATH_SKILLS["crashes with no path"]}
        slips = {key: PATH_SLIPS[key] for key in ("no start", "reversed", "False for no path")}
    faults |= slips
    exercise = without_the_largest(built_in(name))
    single = {key: percent(exercise, solver(name, fault)) for key, fault in faults.items()}
    for one, other in combinations(faults, 2):
        both = percent(exercise, solver(name, faults[one], faults[other]))
        assert both <= min(single[one], single[other]), (one, other)
        if other in slips:
            assert both >= single[one] * single[other] / 100 - 5, (one, other)


def test_the_bands_hold_in_another_order_and_with_minus_one(tmp_path):
    toml = copy_course(tmp_path) / "exercises/course.toml"
    edit(toml, '["up", "right", "down", "left"]', '["left", "down", "up", "right"]')
    edit(toml, "UNREACHED = 0 ", "UNREACHED = -1")
    varied, order = exercises_of(tmp_path, ""), {"order": [ORDER[n] for n in (3, 2, 0, 1)]}
    assert not outside(100, 100, varied[DFS], {"right": [order]})
    slips = {"the usual order": [], "reversed": [order, PATH_SLIPS["reversed"]]}
    assert not outside(75, 90, varied[DFS], slips)
    assert not outside(30, 70, varied[DFS], {"dead ends": [order | {"keeps_dead_ends": True}]})
    assert not outside(10, 40, varied[DFS], {"breadth first": [{"take": "oldest"}]})
    zeros = {"0 for both": on_cells(wall=0, unreached=0)}
    assert not outside(75, 90, varied[BFS], alone(GRID_SLIPS | zeros))


def test_a_near_miss_is_still_a_failure_and_can_be_given_nothing():
    solve = solver(DFS, PATH_SLIPS["(path, count)"])
    result = marked(built_in(DFS), solve)
    cases = [case for group in result.groups for case in group.cases]
    assert {case.verdict for case in cases} == {"bad_format"} and not result.is_passed
    assert {(case.hidden, case.credit) for case in cases} == {(False, 0.88), (True, 0)}
    assert percent(replace(built_in(DFS), near_misses=False), solve) == 0


@pytest.mark.parametrize(
    ("name", "faults", "group", "reason"),
    [
        (DFS, [], 0, "Every case passed."),
        (DFS, [PATH_SLIPS["reversed"]], 0, "The path is backwards: 88% kept."),
        (DFS, [PATH_SLIPS["no start"]], 4, "Start = end should give [start]."),
        (DFS, [{"take": "oldest"}], 0, "Only 40% counts until depth-first is right."),
        (DFS, [{"take": "oldest"}], 5, "You find the shortest path, not the task's."),
        (DFS, [{"bounds": False}], 1, "Your code crashes with IndexError."),
        (DFS, [{"keeps_dead_ends": True}], 0, "You reach the end, but the path is broken: 60% kept."),
        (DFS, [PATH_SKILLS["[start] for no path"]], 3, "You return cells where there is no path."),
        (SHORTEST, [{"take": "one"}, PATH_SLIPS["reversed"]], 5, "A path is not a shortest one."),
        (DFS, [lambda case, path: 5 if case.hidden else path], 0, "On a hidden case, an answer is not in the task's form."),
    ],
)  # fmt: skip
def test_each_group_says_what_it_tests_and_why_it_got_its_points(name, faults, group, reason):
    groups = marked(without_the_largest(built_in(name)), solver(name, *faults)).groups
    assert groups[group].reason == reason
    assert all(each.about and each.reason for each in groups)
