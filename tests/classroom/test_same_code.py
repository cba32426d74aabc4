import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FUNCTIONS, REFERENCE, ROOT, sections

from grader.classroom.same_code.signatures import signatures

TEMPLATE = (ROOT / "student_template/solver.py").read_text("utf-8")
IMPORT = "from collections import deque\n"
MOVES = "MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]\n"
BFS = f"""{IMPORT}
{MOVES}
def bfs_steps(maze, start):
    h, w = len(maze), len(maze[0])
    steps = [[0] * w for _ in range(h)]
    queue = deque([start])
    while queue:
        r, c = queue.popleft()
        for dr, dc in MOVES:
            y, x = r + dr, c + dc
            if 0 <= y < h and 0 <= x < w and maze[y][x] == 0:
                if not steps[y][x] and (y, x) != start:
                    steps[y][x] = steps[r][c] + 1
                    queue.append((y, x))
    return steps
"""
OTHER_DFS = [text for name, text in sections("buggy_solvers.txt") if "dfs_path" in name]


def shared(ours, theirs, functions=FUNCTIONS, template=TEMPLATE):
    """The graded functions for which the two would be flagged."""
    files = [each if isinstance(each, dict) else {"solver.py": each} for each in (ours, theirs)]
    first, second = (signatures(each, functions, template) for each in files)
    return {name for key in first.keys() & second.keys() for name in first[key]}


def changed(old, new, source=BFS):
    assert old in source
    return source.replace(old, new)


def renamed(source, **names):
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), source)


def inserted(code):
    return changed("    while queue:\n", f"    {code}\n    while queue:\n")


DISGUISES = {
    "renamed": renamed(BFS, maze="grid", h="w", w="h", MOVES="ways", queue="list", steps="步"),
    "appended": BFS + "x = 1\nh = 2\n",
    "demo": BFS + "maze = [[0]]\nprint(bfs_steps(maze, (0, 0)))\n",
    "unused function": "def helper(a):\n    return a + 1\n" + BFS,
    "stubs": TEMPLATE + BFS + "def dfs_path(m, s, e):\n    return None\n",
    "moved constant": changed(MOVES, "") + MOVES,
    "unused local": inserted("junk = len(maze) + 1; count = 0\n    count += 1"),
    "unused chain": inserted("a = 1; b = a + 1\n    h = h"),
    "unused import and class": "import os\nclass Junk:\n    n = 1\n" + BFS,
    "unused inner function": inserted("def junk(a):\n        return a"),
    "prints": inserted("if h:\n        print(f'{h} rows', 'x'.join([]))"),
    "never run": inserted("if False:\n        return None\n    pass"),
    "docstring": changed("start):\n    h", "start):\n    '''Mine.\n\ndef x'''  # mine\n    h"),
    "annotations": changed(
        "queue =",
        "queue: deque[tuple[int, int]] =",
        changed("(maze, start):", "(maze: list[list[int]], start: 'Cell',) -> list:"),
    ),
    "brackets": changed("r, c =", "(r, c) =", changed("while queue:", "while (queue):")),
    "layout": changed("h and 0", "h \\\n and 0", changed("(0, 1), ", "\n(0,1),")).replace(
        "    ", "\t"
    ),
    "qualified": changed("deque(", "co.deque(", changed(IMPORT, "import collections as co\n")),
    "aliased": changed("deque(", "Q(", changed("import deque", "import deque as Q")),
    "broken block": "print((1,\n"
    + changed(IMPORT + "\n" + MOVES, "")
    + "def f(): pass\n"
    + IMPORT
    + MOVES,
    "helper": {"ways.py": MOVES, "solver.py": changed(MOVES, "from ways import MOVES\n")},
    "helper module": {
        "w.py": MOVES,
        "solver.py": changed("in MOVES", "in u.MOVES", changed(MOVES, "import w as u\n")),
    },
}
DIFFERENCES = {
    "h and w swapped": changed("y < h and 0 <= x < w", "y < w and 0 <= x < h"),
    "h and w set the other way": changed("h, w =", "w, h ="),
    "another constant": changed("(0, -1)]", "(1, 1)]"),
    "a constant that is changed": BFS + "MOVES.pop()\n",
    "changed in a loop": BFS + "for n in range(2):\n    MOVES[n] = (0, 0)\n",
    "another method": changed("popleft", "pop"),
    "another builtin": changed("len(maze),", "max(maze),"),
    "another indent": changed("    return steps", "        return steps"),
    "an unused name with an effect": inserted("first = queue.pop()"),
    "a print with an effect": inserted("print(queue.pop())"),
    "a branch whose else matters": inserted("if h: pass\n    else: return"),
    "another symbol": changed("== 0:", "== '0':"),
    "replaced": BFS + "def bfs_steps(maze, start):\n    return []\n",
}


@pytest.mark.parametrize("name", DISGUISES)
def test_a_disguise_does_not_shake_it_off(name):
    assert shared(BFS, DISGUISES[name]) == {"bfs_steps"}


@pytest.mark.parametrize("name", DIFFERENCES)
def test_code_that_runs_differently_is_not_the_same(name):
    assert not shared(BFS, DIFFERENCES[name])


def test_only_the_functions_that_are_shared_are_named():
    theirs = changed("path[::-1]", "path", REFERENCE)
    assert shared(REFERENCE, theirs) == {"dfs_path", "bfs_steps"}


def test_one_textbook_search_among_other_work_is_no_evidence():
    assert not shared(OTHER_DFS[0] + BFS, OTHER_DFS[1] + BFS)


def test_stubs_and_starter_code_are_no_evidence():
    line = TEMPLATE.replace("raise NotImplementedError", "return [start]")
    assert not shared(TEMPLATE, TEMPLATE) and not shared(line, line) and not shared("", "")
    assert not shared(BFS, BFS, template=changed("return steps", "# Your code goes here."))


def test_solvers_that_were_written_apart_share_nothing():
    found = [
        signatures({"s.py": text}, FUNCTIONS, TEMPLATE) for _, text in sections("buggy_solvers.txt")
    ]
    keys = [key for each in found for key in each]
    assert len(set(keys)) == len(keys) > 140


def test_a_method_and_a_whole_program_are_compared_too():
    body = BFS[BFS.index("def ") :].replace("(maze, start):", "(self, maze, start):")
    method = IMPORT + MOVES + "class Solution:\n" + re.sub("(?m)^", "    ", body)
    assert shared(method, renamed(method, self="me") + "\n    def junk(me): return 1\n")
    assert not shared(method, changed("popleft", "pop", method))
    program = renamed(BFS, bfs_steps="solve") + "print(solve(eval(input()), (0, 0)))\n"
    assert shared(program, renamed(program, solve="go") + "x = 1\n", [""]) == {"the whole program"}
    assert not shared(program, changed("(0, 0)))", "(0, 0))[0])", program), [""])


@given(
    st.lists(
        st.sampled_from(
            [
                *"()[]:=;.,'\"\\#\n \t",
                *["def", "class", "import", "as", "from", "if", "else", "bfs_steps", "x"],
            ]
        )
    )
)
def test_any_text_has_signatures(pieces):
    for glue in ("", " "):
        signatures({"solver.py": BFS + glue.join(pieces)}, FUNCTIONS, "")
        assert signatures({"solver.py": glue.join(pieces)}, FUNCTIONS, "") == {}


@pytest.mark.parametrize("piece", ["(", "if a:", "'''\\", "\n if a:\n  " + " " * 60, "lambda:"])
def test_what_would_exhaust_a_parser_is_read(piece):
    assert shared(BFS, BFS + piece * 5_000) == {"bfs_steps"}
