import re
from random import Random

import pytest
from learners import FLOOD, PARENTS, RECURSIVE, STACK, with_bugs
from support import REFERENCE, ROOT, check, edit, mistake, sections, with_body

from grader.course.folder import Course
from grader.course.mistakes import Mistake
from grader.feedback.fingerprints import FINGERPRINTS, all_fingerprints
from grader.grading.grade import grade
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.submission import Submission


@pytest.fixture(scope="module")
def graded():
    """Grades one exercise: by default, that of the first function in the source."""
    with open_sandbox("auto", Course(ROOT), for_many=True) as sandbox:
        bank = load_bank(Course(ROOT), sandbox)

        def graded(source, function=None):
            function = function or re.search(r"def (\w+)", source)[1]
            submission = Submission("s", {"solver.py": source})
            return grade(bank.only(function), submission, sandbox).exercises[0]

        yield graded


def names(exercise):
    return [each.name for each in exercise.diagnoses]


@pytest.mark.parametrize("file", ["buggy_tuning.txt", "buggy_held_out.txt", "buggy_solvers.txt"])
def test_solvers_written_apart_get_true_causes_only(graded, file):
    """A sample. benchmarks/hints.py grades them all."""
    listed = named = 0
    for header, source in Random(1).sample(sections(file), 20):
        _, function, bugs = header.split()
        exercise = graded(source, function)
        assert set(names(exercise)) <= set(re.split("[,|]", bugs)), header
        assert exercise.smallest_failure, header
        assert exercise.diagnosis == next(iter(exercise.diagnoses), None), header
        listed += bugs != "unlisted"
        named += bool(exercise.diagnoses)
    assert named >= 0.85 * listed


@pytest.mark.parametrize(
    ("source", "bugs"),
    [
        (RECURSIVE, "no-bounds-check other-order visit-order"),
        (RECURSIVE, "no-bounds-check false-for-no-path start-left-out"),
        (STACK, "start-not-marked no-path-crash skips-first-row"),
        (STACK, "no-path-crash returns-pair only-down-and-right"),
        (FLOOD, "start-counted-as-one minus-one-unreached no-bounds-check"),
        (FLOOD, "dfs-as-shortest swapped-rows-cols reenters-start"),
        (FLOOD, "minus-one-unreached no-bounds-check dfs-as-shortest"),
        (PARENTS, "reversed-path no-path-crash assumes-square"),
        (PARENTS, "dfs-as-shortest assumes-square repeats-an-end"),
        (PARENTS, "reversed-path missing-direction no-path-crash"),
    ],
    ids=lambda value: value if "def " not in value else "",
)
def test_a_student_who_fixes_only_what_is_named_climbs_to_full_marks(graded, source, bugs):
    left, scores = set(bugs.split()), []
    while left:
        exercise = graded(with_bugs(source, left))
        assert names(exercise) and set(names(exercise)) <= left
        scores.append(exercise.score)
        left.remove(names(exercise)[0])
    assert scores == sorted(scores) and scores[-1] < exercise.max_score


@pytest.mark.parametrize("source", [RECURSIVE, STACK, FLOOD, PARENTS], ids=range(4))
def test_those_students_end_with_full_marks(graded, source):
    assert graded(source).is_passed


@pytest.mark.parametrize(
    ("source", "costliest_first"),
    [
        (RECURSIVE, ["visit-order", "no-bounds-check"]),
        (RECURSIVE, ["visit-order", "other-order"]),
        (FLOOD, ["dfs-as-shortest", "no-bounds-check"]),
        (PARENTS, ["no-path-crash", "reversed-path"]),
    ],
    ids=range(4),
)
def test_the_cause_whose_fix_earns_most_comes_first(graded, source, costliest_first):
    assert names(graded(with_bugs(source, costliest_first))) == costliest_first
    first_alone, second_alone = (graded(with_bugs(source, [bug])) for bug in costliest_first)
    assert first_alone.score < second_alone.score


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


@pytest.mark.parametrize(
    ("source", "right", "wrong", "name"),
    [
        (FLOOD, "[[0 for _ in line] for line in maze]", "[[0] * w] * h", "shared-rows"),
        (FLOOD, "return far", "far[start[0]][start[1]] = -1; return far", "mark-left-on-start"),
        (PARENTS, "return way", "return [(r + 1, c + 1) for r, c in way]", "cells-from-one"),
        (PARENTS, "return way", "print(way)\n    return None", "prints-instead"),
        (
            RECURSIVE,
            'maze[r][c] = "x"',
            'maze[r][c] = "x"; [[0] * rows for _ in range(cols)][r][c]',
            "swapped-rows-cols",
        ),
    ],
    ids=range(5),
)
def test_one_bug_gets_one_hint(graded, source, right, wrong, name):
    assert names(graded(source.replace(right, wrong))) == [name]


def test_the_example_shows_a_dead_end_when_the_hint_is_about_one(graded):
    exercise = graded(with_bugs(RECURSIVE, ["visit-order", "other-order"]))
    example = exercise.smallest_failure
    assert names(exercise)[0] == "visit-order"
    assert len(example.got) > len(example.expected)
    assert all(cell in example.got for cell in example.expected)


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
    "body",
    [
        "return None",
        "print(start); path = None; return path",
        "return [][0]",
        "return right(maze, start, list(end))",
        "while True: pass",
    ],
)
def test_a_solver_that_gets_nowhere_gets_no_hint(graded, body):
    exercise = graded(with_body("dfs_path", body), "dfs_path")
    assert exercise.smallest_failure and not exercise.diagnoses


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


def test_the_stored_fingerprints_are_up_to_date():
    """If not, run `mazegrade verify --save`."""
    with open_sandbox("auto", course := Course(ROOT)) as sandbox:
        fresh = all_fingerprints(course, load_bank(course, sandbox), sandbox)
    assert fresh == (ROOT / FINGERPRINTS).read_bytes()
