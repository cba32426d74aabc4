"""A right solution gets full marks, and a wrong one does not."""

import json

import pytest
from support import (
    FUNCTIONS,
    REFERENCE,
    ROOT,
    check,
    edit,
    exercise_scores,
    grade,
    grades,
    mazegrade,
    mistake,
    small_course,
    verdicts,
    with_body,
    write,
)

NARROW_SLIPS = (
    "no_bounds_check",
    "negative_index",
    "assumes_square",
    "no_path_crash",
    "other_order",
)
ALWAYS_EQUAL = """
class Same(list):
    def __eq__(self, other): return True
    def __ne__(self, other): return False
class One(int):
    def __eq__(self, other): return True
"""
ONLY_ANSWER = "def {}(maze, start, end=None):\n    {}\n"


def always(statement):
    return "".join(ONLY_ANSWER.format(function, statement) for function in FUNCTIONS)


def table_of_public_answers():
    cases = json.loads(mazegrade("cases", "--format", "json").stdout)
    table = {(c["exercise"], json.dumps(c["args"])): c["expected"] for c in cases}
    lookups = "".join(
        f"def {f}(*args): return TABLE.get(({f.replace('_', '-')!r}, json.dumps(args)))\n"
        for f in FUNCTIONS
    )
    return f"import json\nTABLE = {table!r}\n{lookups}"


WORTHLESS = {
    "template": (ROOT / "student_template/solver.py").read_text("utf-8"),
    "none": always("return None"),
    "start": always("return [start]"),
    "equal-list": ALWAYS_EQUAL + always("return Same()"),
    "equal-ints": ALWAYS_EQUAL + always("return [[One() for _ in row] for row in maze]"),
    "equal-mock": "from unittest.mock import ANY\n" + always("return ANY"),
    "exception-hook": "import sys\nsys.excepthook = lambda *a: sys.exit(0)\n" + always("1 / 0"),
    "exits-well": "import os\n" + always("os._exit(0)"),
    "erases-walls": REFERENCE.replace(" and maze[row][col] == OPEN", "").replace(
        "    for down, right in MOVES:",
        "    maze[cell[0]][cell[1]] = 0\n    for down, right in MOVES:",
    ),
}
RIGHT = {
    "reference": REFERENCE,
    "warns": with_body(
        "dfs_path", "import sys, warnings\nwarnings.warn('x')\nsys.stderr.write('Error')"
    ),
    "generator": with_body("dfs_path", "return (cell for cell in right(maze, start, end) or ())"),
    "tuples": with_body("bfs_steps", "return tuple(map(tuple, right(maze, start)))"),
    "deque": with_body("shortest_path", "return deque(right(maze, start, end) or ())"),
}
PARTLY_RIGHT = {
    "no-dfs": REFERENCE + "dfs_path = shortest_path\n",
    "backwards": with_body("dfs_path", "return (right(maze, start, end) or [])[::-1]"),
    "booleans": with_body(
        "bfs_steps", "return [[n == 1 or n for n in r] for r in right(maze, start)]"
    ),
    "hangs": with_body("dfs_path", "while True:\n    try: pass\n    except: pass"),
    "hangs-on-no-path": with_body("dfs_path", "while right(maze, start, end) is None: pass"),
    "sabotages": with_body(
        "dfs_path",
        "import builtins, collections, json, sys\n"
        "builtins.len = lambda x: 0; collections.deque = json.dumps = None; sys.stdout.close()\nreturn 5",
    ),
    "leaves-a-thread": with_body(
        "dfs_path",
        "import threading\ndef spin():\n    while True: pass\n"
        "if len(maze) == 299: [threading.Thread(target=spin).start() for _ in range(20)]; return 5",
    ),
    "slow": with_body(
        "bfs_steps",
        "",
        REFERENCE.replace(
            "steps[row][col] == -1:", "(row, col) not in seen and (row, col) != start:"
        )
        .replace(
            "    frontier = deque([start])\n    while frontier:",
            "    frontier, seen = deque([start]), []\n    while frontier:",
        )
        .replace(
            "frontier.append((row, col))", "frontier.append((row, col)); seen.append((row, col))"
        ),
    ),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scoring")
    slips = {name: REFERENCE + mistake(name) for name in NARROW_SLIPS}
    everyone = WORTHLESS | RIGHT | PARTLY_RIGHT | slips | {"table": table_of_public_answers()}
    return grade(folder, everyone), folder


@pytest.mark.parametrize("student", RIGHT)
def test_right_solutions_get_full_marks(graded, student):
    assert graded[0][student]["score"] == 100


@pytest.mark.parametrize("student", [*WORTHLESS, "table"])
def test_tricks_earn_nothing(graded, student):
    results, folder = graded
    assert results[student]["score"] == 0
    assert grades(folder / "results")[student]["score"] == "0"


def test_a_table_of_answers_does_pass_the_public_cases_and_is_flagged(graded):
    _, folder = graded
    mazegrade("check", folder / "class/table.py")
    assert "fails hidden cases" in grades(folder / "results")["table"]["flags"]


@pytest.mark.parametrize("student", NARROW_SLIPS)
def test_a_narrow_slip_keeps_half_of_each_exercise(graded, student):
    result = graded[0][student]
    assert result["score"] < 100
    assert all(2 * each["score"] >= each["max_score"] for each in result["exercises"])


@pytest.mark.parametrize(
    ("student", "expected"),
    [
        ("no-dfs", [10.24, 35, 30]),
        ("backwards", [30.8, 35, 30]),
        ("booleans", [35, 0, 30]),
        ("hangs", [0, 35, 30]),
        ("hangs-on-no-path", [22, 35, 30]),
        ("sabotages", [0, 35, 30]),
        ("leaves-a-thread", [31, 35, 30]),
        ("slow", [35, 31, 30]),
        ("other_order", [29.2, 35, 30]),
    ],
)
def test_a_fault_costs_only_its_own_groups(graded, student, expected):
    assert exercise_scores(graded[0][student]) == expected


def test_slips_that_only_a_long_maze_shows_cost_the_large_group(tmp_path):
    keys = ("cell[0] * 100 + cell[1]", "cell[1] * 100 + cell[0]", "cell[0] << 8 | cell[1]")
    slips = [
        REFERENCE.replace("visited.add(cell)", f"visited.add({key})").replace(
            "if cell not in visited", f"if cell != start and {key} not in visited"
        )
        for key in keys
    ]
    for side in (0, 1):
        is_end = f"stack[-1] == end and stack[-1][{side}] is end[{side}]"
        slips.append(REFERENCE.replace("stack[-1] == end", is_end))
    slips.append(
        REFERENCE.replace("while stack:", "for _ in range(2000):\n        if not stack: break")
    )
    for slip in slips:
        [exercise] = check(tmp_path, slip, "--exercise", "dfs-path")["exercises"]
        assert [g["name"] for g in exercise["groups"] if not g["score"]] == ["large-mazes"], slip


def test_the_verdicts(graded):
    def first(student):
        return verdicts(graded[0][student]["exercises"][0]) - {"skipped"}

    assert first("template") == {"not_attempted"}
    assert first("hangs") == {"over_limit"}
    assert first("exception-hook") == {"crashed"}
    assert first("equal-mock") == {"bad_format"}
    assert first("none") == {"passed", "wrong_answer"}


@pytest.mark.parametrize("student", ["negative_index", "no_path_crash", "no-dfs", "backwards"])
def test_check_predicts_the_grade(graded, student, tmp_path):
    results, folder = graded
    public = check(tmp_path, (folder / f"class/{student}.py").read_text("utf-8"))
    assert exercise_scores(public) == exercise_scores(results[student])
    assert public["provisional"] and public["hidden_cases_not_run"] > 50
    assert not results[student]["provisional"]


@pytest.mark.parametrize(
    ("format_name", "zero"),
    [
        ("table", "0/100"),
        ("markdown", ": 0/100"),
        ("csv", "total,,0,100"),
        ("json", '"score":0,'),
        ("html", ">0/100 <"),
    ],
)
def test_all_wrong_is_zero_in_every_format_and_exits_1(tmp_path, format_name, zero):
    write(tmp_path, {"solver.py": WORTHLESS["none"]})
    assert zero in mazegrade("check", tmp_path, "--format", format_name, expect=1).stdout


def test_syntax_newer_than_the_course_is_an_error_on_any_python(tmp_path):
    for newer in ("type Cell = tuple", 'x = f"{"a"}"', "x = f'{\"\\n\".join([])}'"):
        result = check(tmp_path, f"{REFERENCE}\n{newer}\n")
        assert "SyntaxError" in result["errors"][0]["message"]
    older = "x = f\"{'a'!r:>{3}}\\n\" + f'''{\"a\"\n}''' + f\"{f'{1}'}\""
    assert check(tmp_path, f"{REFERENCE}\n{older}\n")["errors"] == []


OWN_CHECK = """
def check(args, expected, got):
    if got == expected:
        return None
    return (0.5, "Only the first row is right.") if got[0] == expected[0] else "It is wrong."
"""


def test_a_check_of_the_course_may_give_part_of_the_points(tmp_path):
    course = small_course(tmp_path / "course")
    edit(course / "exercises/course.toml", "near_misses = true", "near_misses = false")
    edit(course / "exercises/bfs-steps/exercise.toml", '"exact"', '"custom"')
    write(course, {"exercises/bfs-steps/check.py": OWN_CHECK})
    source = with_body("bfs_steps", "return right(maze, start)[:1]", PARTLY_RIGHT["backwards"])
    result = check(tmp_path, source, "--course", course)
    assert exercise_scores(result) == [0, 3.5]
    [group] = result["exercises"][1]["groups"]
    assert group["reason"] == "Only the first row is right: 50% kept."


def test_a_course_from_before_near_misses_keeps_its_scores(tmp_path):
    course = small_course(tmp_path / "course")
    edit(course / "exercises/course.toml", "near_misses = true", "")
    result = check(tmp_path, PARTLY_RIGHT["backwards"], "--course", course)
    assert exercise_scores(result) == [0, 7]
