"""The starter courses, and through them every way in which a course can decide the call."""

import json
import shutil
from functools import cache

import pytest
from msgspec.structs import replace
from support import CONFINED, ROOT, edit, mazegrade, sections, shared_sandbox, write

from grader.course.bank import Rule
from grader.course.folder import Course
from grader.errors import InputError
from grader.grading.grade import grade
from grader.grading.prepare import load_bank
from grader.intake.submission import Submission
from grader.publish.handout import handout_files

STARTERS = ["stack-lab", "informed-search", "stdin-program", "eight-moves"]
STACK, SEARCH, PROGRAM = (
    (ROOT / "starters" / n / "reference/solver.py").read_text("utf-8") for n in STARTERS[:3]
)


@cache
def bank_of(starter):
    return load_bank(Course(ROOT / "starters" / starter), shared_sandbox(CONFINED[0]), "secret")


def mark(starter, exercise, source, kind=CONFINED[0], rules=None, groups=slice(None), **helpers):
    """Grades one exercise of a starter."""
    bank = bank_of(starter)
    [chosen] = bank.only(exercise).exercises
    chosen = replace(chosen, rules=rules or chosen.rules, groups=chosen.groups[groups])
    files = {"solver.py": source} | {f"{name}.py": text for name, text in helpers.items()}
    result = grade(replace(bank, exercises=(chosen,)), Submission("x", files), shared_sandbox(kind))
    return result.exercises[0]


def solvers():
    """Each is headed by its exercise, its points or their range, and its name."""
    for starter in STARTERS:
        sources = dict(sections(f"starters/{starter}.txt"))
        prelude = sources.pop("prelude", "")
        for header, source in sources.items():
            exercise, points, name = header.split()
            yield pytest.param(starter, exercise, prelude + source, points, id=f"{exercise}/{name}")


@pytest.fixture
def copy_of(tmp_path):
    def copy_of(starter):
        unwanted = shutil.ignore_patterns("mistakes")
        return shutil.copytree(ROOT / "starters" / starter, tmp_path / starter, ignore=unwanted)

    return copy_of


def handout_of(folder):
    return handout_files(Course(folder), shared_sandbox(CONFINED[0]))


@pytest.mark.parametrize("starter", STARTERS)
def test_a_starter_is_sound_and_its_handout_grades(starter, tmp_path):
    course, handout = tmp_path / "course", tmp_path / "handout"
    mazegrade("init", course, "--from", starter)
    assert "The course is sound" in mazegrade("verify", cwd=course, MAZEGRADE_SECRET="x").stdout
    revision = mazegrade("handout", handout, cwd=course).stdout.partition("revision ")[2][:8]
    assert revision in (handout / "README.md").read_text("utf-8")
    assert not [*handout.rglob("starters"), *handout.glob("**/exercises")]
    shutil.copy(course / "reference/solver.py", handout)
    assert json.loads(mazegrade("check", "--format", "json", cwd=handout).stdout)["score"] == 100


@pytest.mark.parametrize(("starter", "exercise", "source", "points"), list(solvers()))
def test_a_solver_earns_what_a_teacher_would_give(starter, exercise, source, points):
    least, _, most = points.partition("-")
    assert int(least) <= mark(starter, exercise, source).score <= int(most or least)


def test_calls_effort_and_rules_work_in_wasm():
    first, third = slice(1), slice(2, 3)
    blind = SEARCH.replace("problem, problem.estimate)", "problem, lambda cell: 0)")
    assert mark("informed-search", "a-star", SEARCH, "wasm", groups=third).score == 10
    assert mark("informed-search", "a-star", blind, "wasm", groups=third).score == 0
    assert mark("stdin-program", "steps", PROGRAM, "wasm", groups=first).score == 25
    source = (ROOT / "starters/stack-lab/reference/mistakes/recursive.py").read_text("utf-8")
    assert len(mark("stack-lab", "solve-maze", source, "wasm", groups=first).breaches) == 2


# Effort


def test_uniform_cost_search_earns_half_of_a_star():
    blind = SEARCH.replace("problem, problem.estimate)", "problem, lambda cell: 0)")
    result = mark("informed-search", "a-star", blind)
    assert result.score == 20
    assert len(result.smallest_failure.asked) > len(result.smallest_failure.needed) > 0


def test_the_worker_never_holds_the_map():
    bank = bank_of("informed-search").only("a-star")
    assert {tuple(case.named) for _, _, case in bank.cases()} == {("start", "end")}


def test_a_provided_file_is_always_the_courses():
    result = mark("informed-search", "cheapest-path", SEARCH, groups=slice(1), problems="1 / 0")
    assert result.is_passed


# Programs


@pytest.mark.parametrize(
    ("old", "new", "is_right"),
    [
        ("= map(int, input()", '= map(int, input("Size (1 to 100) ")', True),
        ("    maze = [", '    print("Enter", height, "rows ", end="")\n    maze = [', True),
        ("print(*(", 'print(f"Row {row}:", *(', True),
        ("range(width)))", 'range(width)), sep=", ", end=" ")', True),
        (
            "print(*(steps.get((row, col), 0) for col in range(width)))",
            "print([float(steps.get((row, col), 0)) for col in range(width)])",
            True,
        ),
        ("for row in range(height):", 'print("Steps: 0")\n    for row in range(1, height):', False),
        ("print(*(steps.get((row, col), 0) for col in range(width)))", "print(*maze[row])", False),
    ],
    ids=["prompt", "printed-prompt", "labels", "one-line", "lists", "row-missing", "echo"],
)
def test_only_the_numbers_of_a_programs_matrix_count(old, new, is_right):
    assert old in PROGRAM
    result = mark("stdin-program", "steps", PROGRAM.replace(old, new), groups=slice(2, 4))
    assert result.score == (25 if is_right else 0)


# Rules about the code

WITH_A_LIST = (ROOT / "starters/stack-lab/reference/mistakes/unused_stack.py").read_text("utf-8")
TIMED = "def timed(f):\n    def wrapper(*a): return f(*a)\n    return wrapper\nStack.push = timed(Stack.push)\nsolve_maze = timed(solve_maze)\n"


def at_the_start(line, above=""):
    return above + STACK.replace("    count = 1\n", f"    {line}\n    count = 1\n")


@pytest.mark.parametrize(
    ("source", "score"),
    [
        (WITH_A_LIST, 10),
        (
            WITH_A_LIST.replace(
                "    count = 1\n", "    s = Stack(); s.push(1); s.pop()\n    count = 1\n"
            ),
            10,
        ),
        (STACK + TIMED, 30),
        (STACK + "\ndef never_called(n): return never_called(n - 1)\n", 30),
        (
            at_the_start(
                "odd(4)", "def odd(n): return n and even(n - 1)\ndef even(n): return odd(n - 1)\n"
            ),
            10,
        ),
        (STACK.replace("self", "this"), 30),
        (at_the_start("dive(2)", "exec('def dive(n): return n and dive(n - 1)')\n"), 10),
    ],
    ids=[
        "unused",
        "token-use",
        "decorated",
        "unused-recursion",
        "mutual-recursion",
        "no-self",
        "exec",
    ],
)
def test_rules_follow_what_the_code_does(source, score):
    assert mark("stack-lab", "solve-maze", source, groups=slice(2)).score == score


@pytest.mark.parametrize(
    ("name", "above", "line", "is_used"),
    [
        ("heapq", "from heapq import heappush as put\n", "put([], 1)", True),
        ("heapq", "", "__import__('heapq').heapify([])", True),
        ("collections.deque", "import collections as c\n", "c.deque()", True),
        ("deque", "from collections import deque\nKEPT = deque()\n", "KEPT.append(1)", True),
        ("sorted", "", "sorted([])", True),
        ("list.sort", "", "[].sort()", True),
        ("heapq", "import heapq\n", "pass", False),
        ("heapq", "from queue import PriorityQueue\n", "PriorityQueue().put(1)", False),
        ("queue", "", "queue = []; queue.append(1)", False),
        ("sorted", "def sorted(items): return items\n", "sorted([])", False),
    ],
)
def test_a_forbidden_name_is_shown_where_it_is_used(name, above, line, is_used):
    rules = (Rule(forbid=(name,)),)
    result = mark(
        "stack-lab", "solve-maze", at_the_start(line, above), rules=rules, groups=slice(1)
    )
    assert result.score == 10
    assert [each.frame.source for each in result.breaches] == [line] * is_used


def test_code_that_stops_the_watching_is_flagged():
    source = at_the_start("sys.setprofile(None)", "import sys\n")
    [breach] = mark("stack-lab", "solve-maze", source, groups=slice(1)).breaches
    assert "could not be checked" in breach.message and breach.points == 0


# The course's own files


@pytest.mark.parametrize(
    ("starter", "file", "old", "new", "words"),
    [
        (
            "eight-moves",
            "exercises/clear-path/call.py",
            "(case.maze)",
            "(case.grid)",
            "call.py line 2.*'grid'",
        ),
        (
            "eight-moves",
            "exercises/clear-path/call.py",
            "show(case):",
            "show(case)",
            "call.py line 5.*SyntaxError",
        ),
        (
            "eight-moves",
            "exercises/clear-path/call.py",
            "{case.maze}",
            "{maze}",
            "call.py line 6.*NameError",
        ),
        ("eight-moves", "exercises/clear-path/call.py", "def call", "def run", "has no call"),
        ("eight-moves", "reference/solver.py", "return -1", "return {-1}", "a set.*sorted"),
        (
            "eight-moves",
            "exercises/clear-path/exercise.toml",
            'ends = "wall"',
            'ends = "wall", solvable = true, public = 1',
            "too few of 2,000 'rooms' mazes",
        ),
        (
            "eight-moves",
            "exercises/clear-path/README.md",
            "\n3\n",
            "\n4\n",
            "README.md line 14: the example shows 4, but the reference gives 3",
        ),
        (
            "eight-moves",
            "exercises/clear-path/README.md",
            "## Examples",
            "{{ example one-roe }}",
            "Did you mean 'one-row'",
        ),
        (
            "eight-moves",
            "exercises/clear-path/exercise.toml",
            "moves = 8",
            "moves = 6",
            "unknown value 6 in maze.moves",
        ),
        (
            "eight-moves",
            "exercises/clear-path/exercise.toml",
            '"#."] }',
            '"#."], end = [0, 0] }',
            "corner to corner",
        ),
        (
            "stack-lab",
            "exercises/stack/cases.py",
            "sizes[name] += 1",
            "size[name] += 1",
            "cases.py line 16.*NameError",
        ),
        (
            "stack-lab",
            "exercises/stack/cases.py",
            "    lines = [",
            f"    open({str(ROOT / 'README.md')!r}).read(1)\n    lines = [",
            "cases.py line 7",
        ),
        (
            "stack-lab",
            "exercises/stack/exercise.toml",
            "length = 16",
            "lenght = 16",
            "cases.py fails .*'lenght'",
        ),
        (
            "stack-lab",
            "exercises/stack/exercise.toml",
            '["calls"]',
            '["call"]',
            "Did you mean 'calls'",
        ),
        (
            "informed-search",
            "provided/problems.py",
            "len(self._heap)",
            "len(heap)",
            r"provided.problems.py line \d+.*NameError",
        ),
        (
            "informed-search",
            "exercises/a-star/exercise.toml",
            '["start"',
            '["maze", "start"',
            "effort can be forged",
        ),
        (
            "stdin-program",
            "exercises/steps/call.py",
            "def show",
            PROGRAM.partition("def main")[0] + "def show",
            "call.py would give students count_steps",
        ),
    ],
    ids=range(17),
)
def test_a_mistake_in_course_code_is_named(copy_of, starter, file, old, new, words):
    course = copy_of(starter)
    edit(course / file, old, new)
    with pytest.raises(InputError, match=words):
        handout_of(course)


def test_a_hidden_fixture_is_graded_and_stays_out_of_the_handout(copy_of):
    folder = copy_of("eight-moves")
    write(folder, {"exercises/mazes/the-secret-trap.txt": "..#.\n#.#.\n#..."})
    edit(
        folder / "exercises/clear-path/exercise.toml",
        '"needs-all-eight"',
        '"needs-all-eight", { maze = "the-secret-trap", hidden = true }',
    )
    files, revision = handout_of(folder)
    assert not any(b"the-secret-trap" in content for content in files.values())
    [exercise] = load_bank(Course(folder), shared_sandbox(CONFINED[0]), "x").exercises
    trap = exercise.groups[1].hidden[-1]
    assert (trap.name, trap.expected) == ("winding-hidden-7", 4)
    assert trap.maze not in {case.maze for case in exercise.tiny}
    edit(folder / "exercises/clear-path/README.md", "A king", "A queen")
    assert handout_of(folder)[1] != revision
