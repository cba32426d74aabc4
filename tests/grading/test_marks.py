"""Marks follow understanding: each kind of fault earns the share that docs/marks.md gives it."""

from functools import partial
from itertools import combinations, permutations
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from searches import ORDER, answer, blank_of, explore, marked, percent
from support import ROOT, copy_course, edit

from grader.course.folder import Course
from grader.course.marks import GroupMarks, Tier
from grader.grading.prepare import load_bank, open_sandbox
from grader.judge.checks import CHECKS
from grader.judge.verdict import judge
from grader.mazes.maze import Maze, Rules
from grader.sandbox.outcome import Answered
from grader.verify.bands import band_problems
from grader.worker.answers import encode_answer

DFS, BFS, SHORTEST = NAMES = ("dfs-path", "bfs-steps", "shortest-path")
SEARCH = {DFS: "one", BFS: "oldest", SHORTEST: "oldest"}
LETTERS = dict(zip(ORDER, "URDL"))


def exercises_of(root, secret):
    course = Course(root)
    with open_sandbox("auto", course) as sandbox:
        return {e.name: e for e in load_bank(course, sandbox, secret, hints=False).exercises}


@pytest.fixture(scope="module")
def bank():
    return exercises_of(ROOT, "marks")


def without_the_largest(exercise):
    """They take nine tenths of the time, and show nothing of an answer's form."""
    small = [
        replace(g, public=tuple(c for c in g.public if c.cells < 5000)) for g in exercise.groups
    ]
    return replace(exercise, groups=tuple(small))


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


def solver(name, *faults):
    how = {"take": SEARCH[name]}
    for fault in faults:
        how |= fault if isinstance(fault, dict) else {}
    keeps_dead_ends = how.pop("keeps_dead_ends", False)

    def solve(case):
        got = answer(case, **how)
        got = list(explore(case, **how)) if got and keeps_dead_ends else got
        for change in filter(callable, faults):
            got = change(case, got)
        return got

    return solve


def outside(low, high, exercise, faults):
    """Those of the named faults whose share is not in the band."""
    small = without_the_largest(exercise)
    shares = {name: percent(small, solver(small.name, *each)) for name, each in faults.items()}
    return {name: share for name, share in shares.items() if not low <= share <= high}


def alone(faults):
    return {name: [fault] for name, fault in faults.items()}


@pytest.mark.parametrize("name", NAMES)
def test_a_right_search_gets_full_marks_and_a_slip_of_form_keeps_most(bank, name):
    assert percent(bank[name], solver(name)) == 100
    assert not outside(75, 90, bank[name], alone(SLIPS[name]))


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
def test_two_slips_on_every_maze(bank, name, first, second):
    assert 60 <= percent(bank[name], solver(name, SLIPS[name][first], SLIPS[name][second])) <= 90


def test_a_slip_that_few_mazes_show_costs_as_much(bank):
    assert 75 <= percent(bank[BFS], solver(BFS, on_cells(unreached=-1))) <= 90


def test_any_other_depth_first_search_keeps_most(bank):
    orders = {str(each): [{"order": each}] for each in list(permutations(ORDER))[1:]}
    styles = {take: [{"take": take}] for take in ("all", "claims", "any", "nearest")}
    backwards = {"claims, in reverse": [{"take": "claims", "order": ORDER[::-1]}]}
    assert not outside(75, 90, bank[DFS], orders | styles | backwards)


@pytest.mark.parametrize("name", NAMES)
def test_one_missing_skill_keeps_over_half(bank, name):
    skills = SKILLS | {"gives up": {"most": 200}} | (PATH_SKILLS if name != BFS else {})
    assert not outside(55, 90, bank[name], alone(skills))


@pytest.mark.parametrize("name", [DFS, SHORTEST])
def test_a_broken_path_keeps_about_half(bank, name):
    assert not outside(30, 70, bank[name], alone(BROKEN | {"dead ends": {"keeps_dead_ends": True}}))


@pytest.mark.parametrize("name", NAMES)
def test_another_algorithm_keeps_little(bank, name):
    takes = ["oldest"] if name == DFS else ["one", "all", "claims", "any", "nearest"]
    orders = list(permutations(ORDER))[::7]
    others = {f"{t} {o}": [{"take": t, "order": o}] for t in takes for o in orders}
    assert not outside(10, 40, bank[name], others)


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
def test_a_guess_earns_nothing_even_behind_a_table_of_the_public_answers(bank, name):
    exercise = without_the_largest(bank[name])
    guesses = GRID_GUESSES if name == BFS else PATH_GUESSES
    shares = {guess: percent(exercise, guesses[guess]) for guess in guesses}
    for guess in ["as the crow flies"] if name == BFS else ["None", "[start, end]", "a line"]:
        shares[f"a table, then {guess}"] = percent(
            exercise, lambda case, g=guess: guesses[g](case) if case.hidden else case.expected
        )
    assert not {guess: share for guess, share in shares.items() if share}


def test_learning_the_public_answers_does_not_open_the_gate(bank):
    def solve(case):
        return answer(case, take="oldest") if case.hidden else case.expected

    assert percent(bank[DFS], solve) <= 40


@pytest.mark.parametrize("name", NAMES)
def test_faults_cost_about_their_sum_and_fixing_one_never_lowers_the_score(bank, name):
    faults = {"other algorithm": {"take": "oldest" if name == DFS else "one"}}
    faults |= {"only squares": SKILLS["only squares"]}
    if name == BFS:
        slips = {key: GRID_SLIPS[key] for key in ("from 1", "None for both")}
    else:
        faults |= {"other order": {"order": ORDER[::-1]}, "dead ends": {"keeps_dead_ends": True}}
        faults |= {"no path": PATH_SKILLS["crashes with no path"]}
        slips = {key: PATH_SLIPS[key] for key in ("no start", "reversed", "False for no path")}
    faults |= slips
    exercise = without_the_largest(bank[name])
    single = {key: percent(exercise, solver(name, fault)) for key, fault in faults.items()}
    for one, other in combinations(faults, 2):
        both = percent(exercise, solver(name, faults[one], faults[other]))
        assert both <= min(single[one], single[other]), (one, other)
        if other in slips:
            assert both >= single[one] * single[other] / 100 - 5, (one, other)


def capped_path(most):
    return lambda case, path: path if path and len(path) <= most else None


def capped_count(most):
    return on_cells(lambda moves: min(moves, most))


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
def test_a_limit_below_the_sizes_in_the_task_costs_the_large_group(bank, name, fault):
    large = replace(bank[name].groups[-1], hidden=())
    assert percent(replace(bank[name], groups=(large,)), solver(name, fault)) < 100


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


def test_a_near_miss_is_still_a_failure_and_can_be_given_nothing(bank):
    solve = solver(DFS, PATH_SLIPS["(path, count)"])
    result = marked(bank[DFS], solve)
    cases = [case for group in result.groups for case in group.cases]
    assert {case.verdict for case in cases} == {"bad_format"} and not result.is_passed
    assert {(case.hidden, case.credit) for case in cases} == {(False, 0.88), (True, 0)}
    assert percent(replace(bank[DFS], near_misses=False), solve) == 0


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
def test_each_group_says_what_it_tests_and_why_it_got_its_points(bank, name, faults, group, reason):
    groups = marked(without_the_largest(bank[name]), solver(name, *faults)).groups
    assert groups[group].reason == reason
    assert all(each.about and each.reason for each in groups)


def judged(exercise, case, got, check="exact", marks=None, asked=()):
    outcome = Answered(encode_answer(got, 1 << 20).encode(), asked=asked)
    return judge(exercise, CHECKS[exercise.answer, check], case, outcome, marks or GroupMarks())


NUMBERS = st.integers(-1, 3) | st.sampled_from([10**30, inf, 0.5, True, None, "U", "", "1,1"])
ANSWERS = st.recursive(NUMBERS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["a", "b", "$python", "fields"]), inner))  # fmt: skip


@given(st.sampled_from(NAMES), st.integers(0, 9), ANSWERS | st.lists(st.lists(NUMBERS, min_size=2, max_size=2), max_size=3))  # fmt: skip
def test_any_answer_is_judged_and_only_a_right_one_earns_everything(bank, name, index, got):
    exercise = bank[name]
    judgement = judged(exercise, exercise.groups[4].public[index], got, exercise.check)
    assert 0 <= judgement.credit <= 1 and (judgement.credit == 1) == (judgement.verdict == "passed")
    assert judgement.repaired == judgement.got or judgement.slips


@pytest.mark.parametrize(
    ("asked", "verdict", "credit"),
    [(13, "passed", 1), (14, "over_limit", 0.5), (21, "over_limit", 0.5), (22, "over_limit", 0)],
)
def test_effort_is_marked_in_tiers(bank, asked, verdict, credit):
    case = replace(bank[DFS].groups[0].public[0], needed=tuple((0, n) for n in range(10)))
    marks = GroupMarks(effort=(Tier(1.2, 1), Tier(2, 0.5)))
    effort = {"marks": marks, "asked": tuple((0, n) for n in range(asked)) * 2}
    judgement = judged(bank[DFS], case, case.expected, **effort)
    assert (judgement.verdict, judgement.credit) == (verdict, credit)
    assert judged(bank[DFS], case, case.expected[::-1], **effort).credit == 0.88 * credit


ROOM = Maze((bytes(3), bytes([0, 1, 0])), (0, 0), (1, 2))
ROUND = [[0, 0], [0, 1], [0, 2], [1, 2]]
ACROSS = [[0, 0], [0, 1], [1, 2]]
BOTH = [[0, 0], [1, 0], *ROUND]


@pytest.mark.parametrize(
    ("changes", "expected", "got", "kind"),
    [
        ({}, ROUND, ACROSS, "jump"),
        ({"rules": Rules(moves=8)}, ACROSS, ROUND, "longer"),
        ({"rules": Rules(moves=8)}, ROUND, ACROSS, "broken-check"),
        ({"rules": Rules(moves=8, cut_corners=False)}, ROUND, ACROSS, "jump"),
        ({"rules": Rules(moves=8), "costs": (bytes([1, 1, 9]),) * 2}, ACROSS, ROUND, "dearer"),
        ({"rules": Rules(goals=2), "goals": ((1, 0), (1, 2))}, BOTH, BOTH, None),
        ({"rules": Rules(goals=2), "goals": ((1, 0), (1, 2))}, BOTH, ROUND, "wrong-end"),
        ({"rules": Rules(goals=2, visit="any"), "goals": ((0, 1), (1, 0))}, BOTH[:2], ROUND[:2], None),
        ({"start": (1, 1)}, None, [[1, 1], [1, 2]], "wall"),
    ],
)  # fmt: skip
def test_checks_follow_the_rules_of_the_maze(changes, expected, got, kind):
    fault = CHECKS["path", "shortest"](replace(ROOM, **changes), expected, got)
    assert (fault and fault.kind) == kind


def test_a_matrix_is_faulted_where_the_search_first_goes_wrong():
    maze = replace(ROOM, start=(1, 2))
    fault = CHECKS["grid", "exact"](maze, [[3, 2, 1], [4, 0, 0]], [[0, 0, 1], [0, 5, 0]])
    assert (fault.cell, fault.step) == ((0, 1), 2)


@pytest.mark.parametrize(
    ("lines", "share", "problem"),
    [
        ("", 0.5, ""),
        ("# Band: 75-90%", 0.9, ""),
        ("# Band: 75-90%", 0.91, "earns 91.0% of the points for f, outside its band of 75-90%"),
        ("# Band: 0%", 0.01, "outside its band"),
        ("# Band: 75-90%\n# Band: 10-40% in f", 0.3, ""),
        ("# Band: 10-40% in g", 0.3, "g, which it does not define"),
        ("# Band: most", 0.3, "cannot be read"),
    ],
)
def test_a_band_is_proved(lines, share, problem):
    found = " ".join(band_problems(f"{lines}\ndef f(): pass\n", {"f": share}))
    assert problem in found and bool(problem) == bool(found)
