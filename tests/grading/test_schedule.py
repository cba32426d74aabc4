"""What is left unrun never changes a mark."""

import pytest
from support import REFERENCE, SANDBOXES, mistake, shared_sandbox, with_body

from grader.course.folder import Course
from grader.course.locate import builtin_root
from grader.grading import schedule
from grader.grading.grade import grade
from grader.grading.prepare import load_bank
from grader.intake.submission import Submission


@pytest.fixture(scope="module")
def bank():
    return load_bank(Course(builtin_root()), shared_sandbox(SANDBOXES[0]), "secret", hints=False)


def graded(bank, source, name):
    submission = Submission("s", {"solver.py": source})
    [exercise] = grade(bank.only(name), submission, shared_sandbox(SANDBOXES[0])).exercises
    return exercise


def verdicts(group):
    return [case.verdict for case in group.cases if not case.hidden]


def test_a_lost_group_runs_its_small_cases_but_not_its_large_ones(bank):
    groups = graded(bank, with_body("bfs_steps", "return maze"), "bfs-steps").groups
    assert "skipped" not in verdicts(groups[0])
    assert verdicts(groups[-1]).count("wrong_answer") == 1 and "skipped" in verdicts(groups[-1])
    assert groups[-1].first_failure.verdict == "wrong_answer"


@pytest.mark.parametrize("name", ["negative_index", "assumes_square", "xy_cells"])
def test_running_every_case_gives_the_same_marks(bank, name, monkeypatch):
    def marks():
        groups = graded(bank, REFERENCE + mistake(name), "dfs-path").groups
        return [group.score for group in groups]

    with_skipping = marks()
    monkeypatch.setattr(schedule, "LARGE", 10**9)
    assert marks() == with_skipping and sum(with_skipping) < 35


@pytest.mark.parametrize("delay", ["", "sum(range(1_500_000))"], ids=["quick", "slow"])
def test_hangs_in_a_row_cost_no_later_group(bank, delay):
    hangs = "while not all(maze[0]) and len(maze) < 12 or len(maze) != len(maze[0]) < 20: pass"
    hangs += "\nwhile len(maze) < 20 and sum(right(maze, start), []).count(0) > sum(map(sum, maze)) + 1: pass"
    groups = graded(bank, with_body("bfs_steps", f"{delay}\n{hangs}"), "bfs-steps").groups
    lost = [group.name for group in groups if "over_limit" in verdicts(group)]
    assert lost[:3] == ["open-edges", "rectangles", "no-path"]
    kept = [group for group in groups if group.name not in lost]
    assert len(kept) >= 2 and all(group.score == group.max_score for group in kept)
