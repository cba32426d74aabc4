import json
import re
import sys
from itertools import product
from random import Random
from textwrap import indent

import pytest
from learners import LEARNERS
from support import REFERENCE, ROOT, check, edit, mistake, sections, with_body

from grader.course.bank import Case
from grader.course.folder import Course
from grader.course.mistakes import Mistake, read_mistakes
from grader.feedback.example import to_example
from grader.feedback.fingerprints import FINGERPRINTS, all_fingerprints, observe
from grader.feedback.giving_up import with_place_of_giving_up
from grader.feedback.probes import probe
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.submission import Submission
from grader.judge.run import run_cases, runner_for
from grader.mazes.maze import Maze
from grader.sandbox.runner import Limits

PLAYTHROUGH = json.loads((ROOT / "tests/data/playthrough.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def course_in_use():
    with open_sandbox("auto", Course(ROOT), for_many=True) as sandbox:
        yield load_bank(Course(ROOT), sandbox), sandbox


@pytest.fixture
def graded(course_in_use):
    """Grades one exercise: by default, that of the first function in the source."""
    bank, sandbox = course_in_use

    def graded(source, function=None):
        function = function or re.search(r"def (\w+)", source)[1]
        submission = Submission("s", {"solver.py": source})
        return grade(bank.only(function), submission, sandbox).exercises[0]

    return graded


def learner(name, *bugs):
    return LEARNERS[name].source(bugs), LEARNERS[name].function


def names(exercise):
    return [each.name for each in exercise.diagnoses]


@pytest.mark.parametrize("file", ["buggy_tuning.txt", "buggy_solvers.txt"])
def test_solvers_written_apart_get_true_causes_only(graded, file):
    """A sample. benchmarks/hints.py grades them all."""
    listed = [each for each in sections(file) if not each[0].endswith(" unlisted")]
    named = 0
    for header, source in Random(1).sample(listed, 30):
        _, function, bugs = header.split()
        exercise = graded(source, function)
        assert set(names(exercise)) <= set(re.split("[,|]", bugs)), header
        assert exercise.message, header
        assert exercise.diagnosis == next(iter(exercise.diagnoses), None), header
        named += bool(exercise.diagnoses)
    assert named >= 27


@pytest.mark.parametrize("name", PLAYTHROUGH)
def test_a_student_who_fixes_only_the_first_cause_climbs_to_full_marks(graded, name):
    student = PLAYTHROUGH[name]
    source, left, scores = student["source"], list(student["fixes"]), []
    while left:
        exercise = graded(source, student["function"])
        assert names(exercise) and set(names(exercise)) <= {n for fix in left for n in fix["names"]}
        scores.append(exercise.score)
        fix = next(fix for fix in left if names(exercise)[0] in fix["names"])
        left.remove(fix)
        source = source.replace(fix["old"], fix["new"])
    assert graded(source, student["function"]).is_passed
    assert len(scores) == 3 and scores == sorted(scores)


@pytest.mark.parametrize("name", LEARNERS)
def test_each_learner_is_right_without_bugs_and_gets_only_true_causes_with_two(graded, name):
    assert graded(*learner(name)).is_passed
    for bugs in Random(0).sample(LEARNERS[name].mixes(2), 3):
        assert set(names(graded(*learner(name, *bugs)))) <= set(re.split("[|# ]", " ".join(bugs)))


@pytest.mark.parametrize(
    "path", sorted((ROOT / "reference/accepted").glob("*.py")), ids=lambda p: p.stem
)
def test_a_right_solver_shows_no_symptom(course_in_use, path):
    bank, sandbox = course_in_use
    with runner_for(
        bank, Submission("s", {"solver.py": path.read_text("utf-8")}), sandbox
    ) as runner:
        for exercise in bank.exercises:
            probes = probe(runner, exercise, "never")
            assert len(probes) == len(exercise.tiny)
            assert not any(each.symptom for each in probes.values())


@pytest.mark.parametrize(
    "bugs",
    [
        "recursive visit-order no-bounds-check",
        "recursive visit-order other-order",
        "flood dfs-as-shortest no-bounds-check",
        "parents no-path-crash reversed-path",
    ],
)
def test_the_cause_whose_fix_earns_most_comes_first(graded, bugs):
    name, first, second = bugs.split()
    assert names(graded(*learner(name, first, second))) == [first, second]
    assert graded(*learner(name, first)).score < graded(*learner(name, second)).score


@pytest.mark.parametrize(
    "bugs",
    [
        "flood shared-rows",
        "flood counts-visits",
        "flood one-neighbour-only",
        "flood returns-a-dict",
        "levels mark-left-on-start",
        "levels never-counts-up",
        "parents none-from-reverse",
        "parents walls-inverted",
        "push-all swapped-rows-cols",
        "stack end-by-row-or-column",
        "stack only-down-and-right",
        "walks-back negative-index",
        "walks-back prints-instead",
        "flood start-counted-as-one minus-one-unreached",
        "paths no-bounds-check no-path-crash",
        # These find no path where there is one, and then do as they do when there is none.
        "parents skips-first-row no-path-crash",
        "recursive skips-first-row no-path-returns-cells",
        "stack assumes-square no-path-crash",
    ],
)
def test_each_of_these_bugs_is_named(graded, bugs):
    name, *bugs = bugs.split()
    assert sorted(names(graded(*learner(name, *bugs)))) == sorted(bugs)


@pytest.mark.parametrize("name", ["flood", "parents", "returns-its-path", "stack"])
def test_a_bug_that_has_no_file_gets_no_hint(graded, name):
    exercise = graded(*learner(name, "unlisted"))
    assert exercise.smallest_failure and not exercise.diagnoses


@pytest.mark.parametrize("function", ["dfs_path", "bfs_steps", "shortest_path"])
@pytest.mark.parametrize(
    ("line", "name"), [("print 'hello'", "python-2"), ("x = 1\n y = 2", "bad-indentation")]
)
def test_code_that_does_not_parse_gets_its_hint_in_each_exercise(graded, function, line, name):
    source = f"def {function}(*arguments):\n" + indent(line, "    ")
    assert names(graded(source)) == [name]


def test_advice_fits_the_exercise(graded):
    source = mistake("visit_order")
    depth_first, breadth_first = (
        graded(source, f).diagnosis for f in ("dfs_path", "shortest_path")
    )
    assert depth_first.name == breadth_first.name == "visit-order"
    assert "back out" in depth_first.hint and "reached from" not in depth_first.hint
    assert "reached from" in breadth_first.hint and "back out" not in breadth_first.hint


def test_only_a_function_of_the_file_starts_a_hint_of_its_own():
    docstring = "All.\n\nNote: more.\n\nf: Its\nown."
    file = Mistake("m", ROOT, "def f(): ...\ndef g(): ...", docstring)
    assert (file.hint("f"), file.hint("g")) == ("Its own.", "All. Note: more.")


def test_the_example_shows_a_dead_end_when_the_hint_is_about_one(graded):
    exercise = graded(*learner("recursive", "visit-order", "other-order"))
    example = exercise.smallest_failure
    assert names(exercise)[0] == "visit-order"
    assert len(example.got) > len(example.expected)
    assert all(cell in example.got for cell in example.expected)


def test_the_example_shows_the_missing_junction(graded):
    exercise = graded(*learner("walker", "drops-junction", "up-is-down", "goal-only-on-neighbours"))
    example = exercise.smallest_failure
    assert names(exercise)[0] == "drops-junction" and "is not one move" in example.message
    assert len(example.got) < len(example.expected)


def test_the_example_names_a_cell_that_the_first_cause_gets_wrong(graded):
    exercise = graded(*learner("flood", "start-counted-as-one", "minus-one-unreached"))
    assert names(exercise)[0] == "minus-one-unreached"
    assert re.fullmatch(r"The wall .* should hold 0, not -1\.", exercise.message)


def test_without_a_hint_the_example_is_the_smallest_of_the_costliest_failure(graded):
    body = """
if start == end: raise ValueError("cheap")
if abs(start[0] - end[0]) + abs(start[1] - end[1]) > 2: raise TypeError("costly")
"""
    exercise = graded(with_body("shortest_path", body), "shortest_path")
    example = exercise.smallest_failure
    assert not names(exercise) and "costly" in example.message
    assert len(example.maze) * len(example.maze[0]) <= 6


@pytest.mark.parametrize("name", ["start_counted_as_one", "returns_pair", "reenters_start"])
def test_a_maze_of_one_cell_is_not_the_example(graded, name):
    assert graded(mistake(name), "bfs_steps").smallest_failure.maze != [[0]]


@pytest.mark.parametrize(
    ("function", "answer", "step"),
    [
        ("dfs_path", "found and found[:300]", 299),
        ("shortest_path", "found if len(found or ()) <= 300 else None", 300),
        ("bfs_steps", "[[n * (n < 300) for n in row] for row in found]", 300),
    ],
)
def test_giving_up_after_300_steps_is_shown_where_it_happens(graded, function, answer, step):
    body = f"found = right(maze, start, *[end] * bool(end))\nreturn {answer}"
    example = graded(with_body(function, body), function).smallest_failure
    row, col = example.wrong_cell
    if function == "bfs_steps":
        assert example.expected[row][col] == step
    else:
        assert example.expected[step] == [row, col]
    assert example.wrong_step in (step, step + 1)
    assert example.command.endswith(f"--case {example.case}")


@pytest.mark.parametrize(
    ("turns", "cell", "words"),
    [
        (5, (0, 4), "at step 4: it can find (0, 3), but not"),
        (20, (14, 5), "14 steps along the branch that leaves the path at (0, 5)"),
        (50, (0, 6), "it can find the far end, (29, 5), but never comes back to try (0, 6)"),
    ],
)
def test_giving_up_is_followed_into_the_branch_that_the_search_took(
    course_in_use, turns, cell, words
):
    """The path runs along the top. This search tries down first, into a long dead end."""
    rows = (bytes(12), *[bytes(col != 5 for col in range(12))] * 29)
    answer = json.dumps([[0, col] for col in range(12)]).encode()
    case = Case("c", Maze(rows, (0, 0), (0, 11)), True, answer=answer)
    source, function = learner("stack")
    source = source.replace("while len(trail) > 0", f"for _ in range({turns - 1})")
    source = source.replace("(y, x + 1), (y + 1, x)", "(y + 1, x), (y, x + 1)")
    bank, sandbox = course_in_use
    [exercise] = bank.only(function).exercises
    with runner_for(bank, Submission("s", {"solver.py": source}), sandbox) as runner:
        [failure] = run_cases(runner, exercise, "exact", [case], Limits(1))
        example = with_place_of_giving_up(runner, exercise, failure, to_example(exercise, failure))
    assert example.wrong_cell == cell and words in example.message


@pytest.mark.parametrize(
    "body",
    [
        "return None",
        "print(start); path = None; return path",
        "return []",
        "return [start]",
        "return [][0]",
        "return right(maze, start, list(end))",
        "while True: pass",
    ],
)
def test_a_solver_that_gets_nowhere_gets_no_hint(graded, body):
    exercise = graded(with_body("dfs_path", body), "dfs_path")
    assert exercise.smallest_failure and not exercise.diagnoses


def test_what_only_looks_like_a_second_bug_is_not_named(graded):
    """A list of moves is empty where the start is the end, and a search that scans the whole maze
    at each step uses up its budget of lines on the larger mazes."""
    solvers = {header.split()[0]: source for header, source in sections("buggy_held_out.txt")}
    assert names(graded(solvers["h084"])) == ["direction-string"]
    scanner = graded(solvers["h044"], "shortest_path")
    assert sorted(names(scanner)) == ["no-bounds-check", "no-path-hang"]


def test_a_print_with_no_search_is_not_taken_for_the_answer(graded):
    assert not graded("def dfs_path(maze, start, end):\n    print('from', start)").diagnoses


def test_a_solver_that_only_works_hard_is_not_said_to_hang(graded):
    body = "for _ in range(5000): pass\nwhile len(maze) > 100: pass"
    exercise = graded(with_body("bfs_steps", body), "bfs_steps")
    assert not exercise.diagnoses and len(exercise.smallest_failure.maze) > 100


@pytest.mark.parametrize("function", ["dfs_path", "bfs_steps", "shortest_path"])
def test_catching_index_errors_for_a_bounds_check_is_diagnosed(graded, function):
    bounds = "        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and "
    catching = "        try: maze[row][col]\n        except IndexError: continue\n        if "
    assert names(graded(REFERENCE.replace(bounds, catching), function)) == ["negative-index"]


def test_hints_follow_the_course_settings(course, tmp_path):
    for path in (course / "reference/mistakes").iterdir():
        if not path.name.startswith(("other_order", "minus_one")):
            path.unlink()
    edit(course / "exercises/course.toml", '"up", "right"', '"right", "up"')
    edit(course / "exercises/course.toml", "UNREACHED = 0", "UNREACHED = -1")
    order, filler, _ = check(tmp_path, REFERENCE, "--course", course)["exercises"]
    assert order["diagnosis"]["name"] == "other-order"
    assert "right, up, down, left" in order["diagnosis"]["hint"]
    assert filler["diagnosis"]["name"] == "minus-one-unreached"
    assert "asks for -1" in filler["diagnosis"]["hint"]


def test_the_stored_fingerprints_are_up_to_date(course_in_use):
    """If not, raise VERSION in fingerprints.py, and run `mazegrade verify --save`."""
    course, (bank, sandbox) = Course(ROOT), course_in_use
    assert all_fingerprints(course, bank, sandbox) == (ROOT / FINGERPRINTS).read_bytes()
    for exercise, each in product(bank.exercises, read_mistakes(course)):
        stored = [f.symptoms for f in exercise.fingerprints if f.mistake == each.name]
        assert bool(stored) == each.defines(exercise.function), each.name
        # Later Pythons count other lines, so a budget of steps can end on another maze.
        is_comparable = sys.version_info < (3, 12) or "endless" not in "".join(stored)
        if is_comparable and 0 < len(stored) < 4:  # the others would take most of a minute
            assert observe(each, bank, exercise, sandbox) == stored, each.name
