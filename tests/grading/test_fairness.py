"""Learners' habits cost nothing, alone or in pairs."""

import re
from itertools import combinations

import pytest
from support import (
    FUNCTIONS,
    IS_LINUX,
    REFERENCE,
    ROOT,
    SANDBOXES,
    check,
    exercise_scores,
    grade,
    scores,
    sections,
    with_body,
    write,
)

WITH_THREADS = "native" if IS_LINUX else "none"  # wasm has no threads
BASE = """\
#TOP
def neighbours(maze, cell):
    for r, c in (cell[0] - 1, cell[1]), (cell[0], cell[1] + 1), (cell[0] + 1, cell[1]), (cell[0], cell[1] - 1):
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] == 0:
            yield r, c
#HELPERS
def walk(maze, cell, end, seen):
    seen.add(cell)
    #STEP
    if cell == end:
        return [cell]
    for each in neighbours(maze, cell):
        if each not in seen and (rest := walk(maze, each, end, seen)):
            rest.append(cell)
            return rest
def dfs_path(maze, start, end):
    return reversed(walk(maze, start, end, set()) or [])
#BOTTOM
"""
DEMO = "[[0, 0, 0], [0, 0, 0]], (0, 0), (1, 2)"
INPUT_LOOP = "while True:\n    try:\n        size = int(input('Size? '))\n        break\n    except:\n        print('again')\n"
IN_THREAD = """\
import threading
threading.stack_size(2 ** 29)
def dfs_path(*args, plain=dfs_path):
    box = []
    thread = threading.Thread(target=lambda: box.append(plain(*args)))
    thread.start()
    thread.join()
    return box[0]
"""
# Each is an edit: this text becomes that.
HABITS = {
    "demo": ("#BOTTOM", f"#BOTTOM\nfound = dfs_path({DEMO})\nprint(list(found))"),
    "demo-in-main": ("#BOTTOM", f"#BOTTOM\ndef main():\n    print(dfs_path({DEMO}))\nmain()"),
    "demo-of-helper": ("#BOTTOM", f"#BOTTOM\nprint(walk({DEMO}, globals().get('visited', set())))"),
    "input": ("#TOP", "#TOP\nrows = int(input())\ngrid = [input() for _ in range(rows)]"),
    "input-loop": ("#TOP", f"#TOP\n{INPUT_LOOP}"),
    "marks": ("#STEP", "#STEP\n    maze[cell[0]][cell[1]] = 'x'"),
    "global": ("end, set()) or [])", "end, visited) or [])\nvisited = set()"),
    "recursion-limit": ("#TOP", "#TOP\nimport sys\nsys.setrecursionlimit(100)"),
    "thread": ("#BOTTOM", f"{IN_THREAD}#BOTTOM"),
    "prints": ("#STEP", "#STEP\n    print('走到 ✓', cell, maze, end='\\r', flush=True)"),
    "animates": ("#STEP", "#STEP\n    import os, time; os.system('clear'); time.sleep(0.2)"),
    "helper": ("#HELPERS", "#HELPERS\nfrom stack import neighbours"),
    "plotting": (
        "#TOP",
        "#TOP\nimport math, matplotlib.pyplot as plt, turtle, numpy as np\nplt.show()\ndef f(x: np.ndarray): pass",
    ),
    "exit": ("#BOTTOM", "#BOTTOM\nexit()"),
    "crlf": ("#TOP", "#TOP\n# café 迷宫\r"),
}
HELPER = (
    BASE[: BASE.index("#HELPERS")] + "print(list(neighbours([[0]], (0, 0))))\nraise SystemExit\n"
)


def submission(*habits):
    source = BASE
    for habit in habits:
        assert HABITS[habit][0] in source
        source = source.replace(*HABITS[habit])
    return source.replace("\r", "").replace("\n", "\r\n") if "crlf" in habits else source


def test_habits_cost_nothing_alone_or_in_pairs(tmp_path):
    files = {}
    for habits in [*combinations(HABITS, 1), *combinations(HABITS, 2)]:
        files[f"{'+'.join(habits)}/solver.py"] = submission(*habits)
        files[f"{'+'.join(habits)}/stack.py"] = HELPER
    results = grade(tmp_path, files, "--sandbox", WITH_THREADS)
    assert len(results) == 120
    assert {name: score for name, score in scores(results).items() if score != 35} == {}


def test_messy_submissions_get_full_marks(tmp_path):
    results = grade(tmp_path, dict(sections("messy_solvers.txt")), "--sandbox", WITH_THREADS)
    assert len(results) == 25
    assert {name: score for name, score in scores(results).items() if score != 100} == {}


def test_solvers_that_are_easy_to_grade_wrongly(tmp_path):
    entries = [(*header.split(), source) for header, source in sections("hard_solvers.txt")]
    results = grade(tmp_path, {name: source for name, _, _, source in entries})
    for name, kind, function, _ in entries:
        groups = results[name]["exercises"][FUNCTIONS.index(function)]["groups"]
        failed = [c for group in groups for c in group["cases"] if c["verdict"] != "passed"]
        assert not failed if kind == "right" else any("hidden" not in c for c in failed), name


def test_a_skipped_statement_is_noted_with_its_line(tmp_path):
    result = check(tmp_path, f"# one\nname = input()\n{REFERENCE}")
    assert (result["score"], result["notes"]) == (
        100,
        ["solver.py line 2 was skipped (it waits for input)."],
    )


def test_top_level_code_that_spoils_a_solver_costs_points(tmp_path):
    edits = ["OPEN = 1", "MOVES.pop()", "MOVES.sort()", "MOVES += [(1, 1)]", "del OPEN"]
    sources = {
        f"{n}{bool(demo)}": f"{REFERENCE}\n{edit}\n{demo}\n"
        for n, edit in enumerate(edits)
        for demo in ("", CALL)
    }
    assert [name for name, score in scores(grade(tmp_path, sources)).items() if score == 100] == []


def test_honest_ways_of_writing_cost_nothing(tmp_path):
    steps = {
        "log": "with open('trace.log', 'a') as log: print(cell, file=log)",
        "logging": "import logging; logging.basicConfig(filename='a.log'); logging.warning(cell)",
        "log-folder": "import os; os.makedirs('logs', exist_ok=True); f = open('logs/a', 'a'); f.tell(); os.fsync(f.fileno())",
        "read-back": "f = open('a.log', 'w+'); f.write(f.name); f.seek(0); assert f.read() == 'a.log'",
        "clears": "import subprocess; subprocess.run('clear', shell=True); subprocess.call(['cls'])",
        "devnull": "import os; open(os.devnull, 'wb').write(b'x')",
        "pathlib": "import pathlib; pathlib.Path('out.txt').write_text('x')",
        "display": "from IPython.display import clear_output; clear_output(wait=True); display(maze)",
        "fileno": "import os, sys; os.isatty(sys.stdout.fileno())",
        "debugger": "breakpoint(); import pdb; pdb.set_trace()",
    }
    sources = {name: BASE.replace("#STEP", step) for name, step in steps.items()}
    sources["indexable"] = BASE.replace("return reversed(", "return Trail(") + (
        "class Trail:\n    def __init__(self, cells): self.cells = cells[::-1]\n"
        "    def __getitem__(self, index): return self.cells[index]\n"
    )
    for sandbox in SANDBOXES:
        results = grade(tmp_path / sandbox, sources, "--sandbox", sandbox)
        assert scores(results) == dict.fromkeys(sources, 35), sandbox
    assert not [*tmp_path.rglob("*.log"), *tmp_path.rglob("out.txt")]


def test_a_block_that_does_not_parse_costs_only_what_needs_it(tmp_path):
    broken = re.sub(r"(def bfs_steps.*):", r"\1", REFERENCE)
    result = check(tmp_path, f"!pip install numpy\n{broken}")
    assert exercise_scores(result) == [35, 0, 30] and result["flags"]
    assert [error["frame"]["source"][:7] for error in result["errors"]] == ["!pip in", "def bfs"]


def test_a_loss_that_the_sandbox_causes_is_flagged(tmp_path):
    body = "import asyncio; asyncio.run(asyncio.sleep(0))"
    result = check(tmp_path, with_body("bfs_steps", body), "--sandbox", WITH_THREADS)
    assert "asyncio" in result["flags"][0] and "asyncio" in result["exercises"][1]["message"]


def test_a_loss_for_want_of_a_package_is_flagged_with_its_cause(tmp_path):
    source = "import numpy as np\n" + with_body("bfs_steps", "np.array(maze).shape[0] + 1")
    result = check(tmp_path, source, "--exercise", "bfs-steps")
    assert result["score"] == 0 and "neither handed in nor installed" in result["flags"][0]
    assert "numpy is not among your files" in result["exercises"][0]["message"]


@pytest.mark.parametrize(
    "set_up",
    [
        "MOVES = [m for m in MOVES if sum(range(8_000_000))]",
        "old, MOVES = MOVES, []\ndef add(move): MOVES.append(move)\nfor move in old: add(move)",
        "old = MOVES\ndel MOVES\ndef main():\n    global MOVES\n    MOVES = old\n    dfs_path([[0]], (0, 0), (0, 0))\nmain()",
        "old, MOVES = MOVES, []\ndef main():\n    MOVES.extend(old)\n    dfs_path([[0]], (0, 0), (0, 0))\nmain()",
        "try:\n    OPEN = int(input())\nexcept EOFError:\n    OPEN = 0",
        "shortest_path = shortest_path([[0]], (0, 0), (0, 0))",
        "READY = bfs_steps([[0]], (0, 0))\nOPEN = READY[0][0]\nMOVES = MOVES[: len(READY) * 4]",
    ],
    ids=range(7),
)
def test_set_up_is_told_from_demo(tmp_path, set_up):
    assert check(tmp_path, f"{REFERENCE}\n{set_up}\n")["score"] == 100


CALL = f"dfs_path({DEMO})"
UNIT_TEST = f"import unittest\nclass Mine(unittest.TestCase):\n    def test(self): {CALL}\n"


def test_demos_in_disguise_cost_nothing(tmp_path):
    demos = {
        "profiled": f"import cProfile\ncProfile.runctx({CALL!r}, globals(), {{}})",
        "unit-tested": f"{UNIT_TEST}unittest.main(__name__, exit=False)",
        "decorated": f"def now(f): f()\n@now\ndef demo(): {CALL}",
        "default": f"def show(found={CALL}): pass",
        "pooled": f"from concurrent.futures import ThreadPoolExecutor as Pool\nwith Pool(1) as pool:\n    for _ in 1, 2: pool.submit(dfs_path, {DEMO})",
    }
    sources = {name: submission("global") + demo for name, demo in demos.items()}
    assert scores(grade(tmp_path, sources, "--sandbox", WITH_THREADS)) == dict.fromkeys(demos, 35)


def test_a_skipped_name_costs_nothing_if_it_is_only_printed(tmp_path):
    uses = {
        "colours": ("from colorama import Fore", "print(Fore.RED, cell)"),
        "option": ("import sys\nloud = sys.argv[1]", "if loud: print(cell)"),
        "needed": ("import sys\nlimit = sys.argv[1]", "if len(seen) > limit: pass"),
        "misspelt": ("", "print(cel)"),
    }
    sources = {n: BASE.replace("#TOP", top).replace("#STEP", use) for n, (top, use) in uses.items()}
    assert scores(grade(tmp_path, sources)) == {
        "colours": 35,
        "option": 35,
        "needed": 0,
        "misspelt": 0,
    }


PICTURES = """
def render(grid, here):
    view = [[str(n) for n in row] for row in grid]
    view[here[0]][here[1]] = "@"
    lines = []
    for row in view:
        lines.append(" ".join(row))
    return "\\n".join(lines)

def show(grid, here):
    if not grid:
        return
    print(render(grid, here))
"""


@pytest.mark.parametrize(
    "drawing",
    [
        "for row in steps:\n            for col in row:\n                print(f'{col:3}', end='')",
        "show(steps, here)",
    ],
    ids=["inline", "helpers"],
)
def test_drawing_the_whole_maze_on_every_step_costs_nothing(tmp_path, drawing):
    loop = "for row, col in neighbours"
    source = REFERENCE.replace(loop, f"{drawing}\n        {loop}") + PICTURES
    assert check(tmp_path, source, "--exercise", "bfs-steps")["score"] == 35


def test_a_constant_under_the_main_guard_is_explained(tmp_path):
    source = REFERENCE.replace("OPEN = 0", 'if __name__ == "__main__":\n    OPEN = 0')
    message = check(tmp_path, source)["exercises"][0]["message"]
    assert "NameError" in message and 'only set under `if __name__ == "__main__":`' in message


def test_a_helper_may_share_a_name_with_the_standard_library(tmp_path):
    write(tmp_path, {"work/queue.py": "from collections import deque\nMINE = 0\n"})
    source = REFERENCE.replace("from collections import deque", "from queue import deque, MINE")
    assert check(tmp_path, source)["score"] == 100


def test_state_kept_between_calls_is_noted_and_costs_nothing(tmp_path):
    result = check(tmp_path, submission("global"), "--exercise", "dfs-path")
    assert result["score"] == 35 and result["exercises"][0]["diagnosis"] is None
    assert "second call of dfs_path" in result["notes"][0]
    assert check(tmp_path, submission(), "--exercise", "dfs-path")["notes"] == []


def test_deep_recursion_through_a_builtin_works_in_a_thread(tmp_path):
    source = (ROOT / "reference/accepted/recursive_through_builtins.py").read_text("utf-8")
    arguments = ("--exercise", "dfs-path", "--sandbox", WITH_THREADS)
    assert check(tmp_path, source + IN_THREAD, *arguments)["score"] == 35
