"""`verify` does not call a broken course sound."""

import shutil

import pytest
from support import edit, mazegrade, small_course, write

from grader.course.folder import Course
from grader.verify.bands import band_problems
from grader.verify.bank import file_problems

MOVES = "MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]"
DIAGONALS = "[(-1, -1), (-1, 1), (1, 1), (1, -1)]"


@pytest.fixture
def small(tmp_path):
    course = small_course(tmp_path)
    for task in course.glob("exercises/*/README.md"):  # its example is in a group that is gone
        task.write_text("# A task\n")
    return course


def problems(course):
    return " ".join(mazegrade("verify", cwd=course, expect=1).stdout.split())


def test_the_course_is_still_sound_with_both_settings_changed(course):
    shutil.rmtree(course / "exercises/shortest-path")  # which neither setting changes
    toml = course / "exercises/course.toml"
    edit(toml, '["up", "right", "down", "left"]', '["down", "right", "up", "left"]')
    edit(toml, "UNREACHED = 0", "UNREACHED = -1")
    assert "The course is sound" in mazegrade("verify", cwd=course, MAZEGRADE_SECRET="x").stdout


def test_a_reference_with_eight_moves_is_refused_by_its_own_check(small):
    edit(small / "reference/solver.py", MOVES, f"{MOVES}\nMOVES += {DIAGONALS}")
    assert "the check 'exact' refuses the reference's own answer" in problems(small)


def test_a_broken_check_is_reported_once_for_all_solvers(small):
    edit(small / "exercises/bfs-steps/exercise.toml", '"exact"', '"custom"')
    write(small, {"exercises/bfs-steps/check.py": "def check(*arguments): return True"})
    assert problems(small).count("could not be graded") == 1


@pytest.mark.parametrize(
    ("old", "new", "is_lost"),
    [
        (MOVES, f"{MOVES} + {DIAGONALS}", True),
        ("UNREACHED = 0", "UNREACHED = -2", True),
        ("UNREACHED = 0", "UNREACHED = 0  # see the task", False),
        ("UNREACHED = 0", "UNREACHED = -1", False),
    ],
)
def test_an_edit_of_the_reference_that_a_setting_undoes_is_named(course, old, new, is_lost):
    edit(course / "exercises/course.toml", "UNREACHED = 0", "UNREACHED = -1")
    edit(course / "reference/solver.py", old, new)
    assert ["has no effect" in each for each in file_problems(Course(course))] == [True] * is_lost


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
