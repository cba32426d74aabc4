from collections import Counter

import pytest
from support import REFERENCE, ROOT, check, edit, mistake, sections, with_body

from grader.course.folder import Course
from grader.feedback.fingerprints import FINGERPRINTS, all_fingerprints
from grader.grading.grade import grade
from grader.grading.parallel import in_parallel
from grader.grading.prepare import load_bank, open_sandbox
from grader.intake.submission import Submission


def test_solvers_written_apart_get_the_right_hint_or_none():
    def hint(sandbox, entry):
        (_, _, function), source = entry[0].split(), entry[1]
        result = grade(bank.only(function), Submission("s", {"solver.py": source}), sandbox)
        [exercise] = result.exercises
        assert not exercise.is_passed and exercise.smallest_failure
        return exercise.diagnosis and exercise.diagnosis.name

    listed, right = Counter(), Counter()
    with open_sandbox("auto", Course(ROOT), for_many=True) as sandbox:
        bank = load_bank(Course(ROOT), sandbox)
        for (header, _), name in in_parallel(sandbox, sections("buggy_solvers.txt"), hint, None):
            part, label, _ = header.split()
            assert name in (label, None), header
            listed[part] += label != "unlisted"
            right[part] += name == label
    print(f"right hints: {dict(right)} of {dict(listed)}")
    assert all(right[part] >= 0.85 * listed[part] > 50 for part in "ab")


@pytest.mark.parametrize(
    "body",
    [
        "return None",
        "print(start); path = None; return path",
        "return [][0]",
        "return right(maze, start, list(end))",
    ],
)
def test_a_solver_that_gets_nowhere_gets_no_hint(tmp_path, body):
    result = check(tmp_path, with_body("dfs_path", body))["exercises"][0]
    assert result["smallest_failure"] and result["diagnosis"] is None


def test_catching_index_errors_for_a_bounds_check_is_diagnosed(tmp_path):
    bounds = "        if 0 <= row < len(maze) and 0 <= col < len(maze[0]) and "
    catching = "        try: maze[row][col]\n        except IndexError: continue\n        if "
    exercises = check(tmp_path, REFERENCE.replace(bounds, catching))["exercises"]
    assert [each["diagnosis"]["name"] for each in exercises] == ["negative-index"] * 3


def test_hints_follow_a_change_of_neighbour_order(course, tmp_path):
    for path in (course / "reference/mistakes").iterdir():
        if not path.name.startswith(("other_order", "push_all")):
            path.unlink()
    orders = "[(-1, 0), (0, 1), (1, 0), (0, -1)]", "[(0, 1), (1, 0), (0, -1), (-1, 0)]"
    edit(course / "reference/solver.py", *orders)
    push_all = mistake("push_all_mark_on_pop").replace(*orders)
    for source, name in ((REFERENCE, "other-order"), (push_all, "push-all-mark-on-pop")):
        result = check(tmp_path, source, "--course", course)
        assert result["exercises"][0]["diagnosis"]["name"] == name


def test_the_stored_fingerprints_are_up_to_date():
    """If not, run `mazegrade verify --save`."""
    with open_sandbox("auto", course := Course(ROOT)) as sandbox:
        fresh = all_fingerprints(course, load_bank(course, sandbox), sandbox)
    assert fresh == (ROOT / FINGERPRINTS).read_bytes()
