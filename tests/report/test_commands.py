"""`check --case`, `--maze`, `--show` and `--debug`, and what errors say, as a student meets them."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from support import CONFINED, REFERENCE, ROOT, check, check_py, mazegrade, with_body, write

from grader.cli.pytest_cases import PublicCases
from grader.feedback.notes import _misplaced
from grader.intake.submission import Submission
from grader.sandbox.replies import locate

OFF_THE_EDGE = f"""{REFERENCE}
def dfs_path(maze, start, end, right=dfs_path):
    row, col = start
    print("from", start)
    ahead = maze[row][col + 1]
    return right(maze, start, end)

open("ran-unconfined", "w")
print(dfs_path([[0, 1]], (0, 0), (0, 0)))
"""
NO_BROWSER = {"BROWSER": f'"{sys.executable}" -c pass %s'}


def test_the_failure_shown_is_repeated_watched_and_debugged(tmp_path):
    write(tmp_path, {"solver.py": OFF_THE_EDGE})
    first = mazegrade("check", "--exercise", "dfs-path", cwd=tmp_path, expect=1).stdout
    call = next(line for line in first.splitlines() if "Call:" in line)
    assert "print(dfs_path(" in call and "Here col + 1 is" in first
    _, *command = shlex.split(first.splitlines()[-1])
    again = mazegrade(*command, "--show", "--debug", cwd=tmp_path, expect=1, **NO_BROWSER)
    assert call in again.stdout and "| from (" in again.stdout
    assert 'class="replay"' in (tmp_path / "mazegrade-replay.html").read_text("utf-8")
    assert not (tmp_path / "ran-unconfined").exists()

    pdb = subprocess.run(
        [sys.executable, "debug_case.py"],
        cwd=tmp_path,
        input="s\nn\np 'at', maze, start, end\nc\n",
        capture_output=True,
        text=True,
    )
    arguments = call.partition("dfs_path(")[2].removesuffix("))")
    assert f"('at', {arguments})" in pdb.stdout and "IndexError" in pdb.stderr
    assert pdb.stdout.count("from (") == 1  # its demo was skipped


def test_a_check_of_right_code_loads_nothing_that_draws_a_page(tmp_path):
    write(tmp_path, {"solver.py": with_body("bfs_steps", "breakpoint()")})
    done = mazegrade("check", cwd=tmp_path, PYTHONPROFILEIMPORTTIME=1)
    assert "grader.report.table" in done.stderr and "add --debug" in done.stderr
    assert not re.search("jinja2|pygments|markupsafe|closer_look", done.stderr)


def test_pytest_fails_a_broken_rule_and_explains_a_failed_case(tmp_path):
    mazegrade("handout", tmp_path, "--course", ROOT / "starters/stack-lab")
    starter = ROOT / "starters/stack-lab/reference"
    stack = (starter / "mistakes/peeks_at_the_bottom.py").read_text("utf-8")
    write(tmp_path, {"solver.py": stack + (starter / "mistakes/recursive.py").read_text("utf-8")})
    cases = PublicCases(tmp_path)
    with pytest.raises(pytest.fail.Exception, match="does not allow recursion"):
        cases.expect_to_pass("solve-maze/rules")
    with pytest.raises(pytest.fail.Exception, match=r"(?s)peek gets 0/5.*Likely cause"):
        for name in cases.names:
            if name.startswith("stack/peek/"):
                cases.expect_to_pass(name)


def test_debug_spares_other_files_and_refuses_hidden_cases(tmp_path):
    write(tmp_path, {"solver.py": REFERENCE, "debug_case.py": "mine = 1\n", "m.txt": "SE\n"})
    done = mazegrade("check", "--maze", "m.txt", "--debug", cwd=tmp_path, expect=2)
    assert (
        "would write over" in done.stderr
        and (tmp_path / "debug_case.py").read_text() == "mine = 1\n"
    )
    assert "use --show" in mazegrade("check", "--debug", "--hidden", cwd=tmp_path, expect=2).stderr


def test_right_code_can_be_watched_too(tmp_path):
    mazegrade("check", "--show", cwd=write(tmp_path, {"solver.py": REFERENCE}), **NO_BROWSER)
    page = (tmp_path / "mazegrade-replay.html").read_text("utf-8")
    assert page.count('class="replay"') == 3 and page.count("class Player") == 1
    assert len(page) < 200_000


def test_a_handout_says_only_what_it_can_judge_of_a_students_maze(handout):
    through_a_wall = "\ndef shortest_path(maze, start, end):\n    return [start, (0, 1), end]\n"
    write(handout, {"solver.py": REFERENCE + through_a_wall, "m.txt": "S#E\n...\n"})
    shown = check_py(handout, "--maze", "m.txt", expect=1).stdout
    assert "dfs-path, m.txt: no fault found" in shown and "Expected" not in shown
    assert "shortest-path, m.txt: wrong answer" in shown and "enters a wall" in " ".join(
        shown.split()
    )


def test_a_hidden_maze_is_never_recorded(tmp_path):
    write(tmp_path, {"solver.py": REFERENCE})
    options = {"cwd": tmp_path, "MAZEGRADE_SECRET": "s" * 32, **NO_BROWSER}
    arguments = ["--hidden", "--exercise", "dfs-path"]
    listed = json.loads(mazegrade("cases", *arguments, "--format", "json", **options).stdout)
    name = next(case["name"] for case in listed if case["hidden"])
    mazegrade("check", *arguments, "--case", name, "--show", **options)
    page = (tmp_path / "mazegrade-replay.html").read_text("utf-8")
    assert name in page and 'class="replay"' not in page


@pytest.mark.parametrize("sandbox", CONFINED)
def test_a_loop_under_a_bare_except_is_found_with_its_prints(tmp_path, sandbox):
    loop = "    while start != end:\n        try:\n            print('looking')\n            start = start[:]\n        except:\n            pass\n"
    # Only on mazes of two cells, so that no large one has to be waited out.
    body = f"    if len(maze) * len(maze[0]) > 2:\n        return right(maze, start, end)\n{loop}    return [start]\n"
    source = f"{REFERENCE}\nright = dfs_path\ndef dfs_path(maze, start, end):\n{body}"
    result = check(tmp_path, source, "--exercise", "dfs-path", "--sandbox", sandbox)
    example = result["exercises"][0]["smallest_failure"]
    assert [frame["source"] for frame in example["frames"]] == ["while start != end:"]
    assert example["printed"].startswith("looking\n") and example["is_printed_cut"]
    assert example["trace"]["repeats_from"] is not None


STUB = "def solve(maze):\n    raise NotImplementedError\n"


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (f"def solve(maze):\n    return 1\n{STUB}", "defined twice, on line 1 and on line 3."),
        (
            f"# %% cell 1\n{STUB}# %% cell 4\n\n{STUB}",
            "on line 1 of cell 1 and on line 2 of cell 4.",
        ),
        (
            "class Solution:\n    # def solve\n    def solve(self, maze): ...\n",
            "on line 3 is a method of class Solution.",
        ),
        (
            f"{STUB}def main():\n    def solve(maze): ...\n",
            "on line 4 is inside the function main.",
        ),
        (f'"""\ndef solve(maze):\n"""\n{STUB}', ""),
        (f"{STUB}first = solve\n{STUB}", ""),
    ],
)
def test_a_function_in_the_wrong_place_is_pointed_out(source, advice):
    said = _misplaced("solve", Submission("ada", {"solver.py": source}), is_absent=True)
    assert advice in said and bool(said) == bool(advice)


def test_a_function_in_a_markdown_cell_is_pointed_out():
    submission = Submission("ada", {"solver.py": "# %% cell 1\n"}, in_markdown=("solve",))
    assert "Markdown cell" in _misplaced("solve", submission, is_absent=True)


def test_a_syntax_error_has_its_column_and_the_neighbours_in_its_cell():
    files = {"solver.py": "# %% cell 1\nx = 1\n# %% cell 2\nif x\n    y = 2\nz = 3\n"}
    frame = locate(files, "solver.py", 4, "", 5)
    assert (frame.cell, frame.line, frame.column) == (2, 1, 5)
    assert frame.context == ((1, "if x"), (2, "    y = 2"))
    assert locate(files, "solver.py", 4, "", 10**9).column is None
