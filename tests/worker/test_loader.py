"""A program that imports cleanly, with no demo, answers as it does in plain Python."""

import ast
import json
import random
import sys

import pytest
from support import REFERENCE, SANDBOXES, mistake, run, running, write

from grader.sandbox.outcome import Answered, Crashed, Missing, answer_of
from grader.sandbox.runner import Limits

CALLS = [
    ("dfs_path", [[0, 0, 0], [0, 1, 0], [0, 0, 0]], (1, 0), (2, 0)),
    ("dfs_path", [[0, 0, 0], [0, 0, 0]], (1, 1), (0, 0)),
    ("shortest_path", [[0, 1], [0, 0]], (0, 0), (1, 1)),
    ("bfs_steps", [[0, 0, 0], [1, 1, 0]], (0, 0)),
]
WRAP = "def dfs_path(maze, start, end, plain=dfs_path):\n    {}\n    return [{}, plain(maze, start, end)]"
EDITS = [
    *("OPEN = 1", "OPEN = 0", "del OPEN", "OPEN += 1", "OPEN: int = True", "(OPEN := 1)"),
    *("MOVES.pop()", "MOVES.sort()", "MOVES.reverse()", "MOVES += [(1, 1)]", "MOVES = set(MOVES)"),
    *("MOVES[0], MOVES[1] = MOVES[1], MOVES[0]", "globals()['OPEN'] = 1", "exec('MOVES.pop()')"),
    *("len = lambda x: 2", "bfs_steps = None", "dfs_path = shortest_path", "'a string'"),
    "def spoil():\n    MOVES.pop(0)\nspoil()",
    "def turned(moves):\n    return [(b, a) for a, b in moves]\nMOVES = turned(MOVES)",
    "for each in list(MOVES):\n    MOVES.insert(0, MOVES.pop())\n    break",
    "class Settings:\n    MOVES.reverse()",
    "def later(f):\n    MOVES.pop()\n    return f\n@later\ndef unused(x=MOVES.reverse()): pass",
    "def start_up():\n    global OPEN\n    OPEN = 0\n    if OPEN: input()\nstart_up()",
    "try:\n    OPEN = int(input())\nexcept EOFError:\n    OPEN = 1",
    "try:\n    import not_installed\nexcept:\n    MOVES.reverse()",
    "try:\n    import failing\n    OPEN = failing.OPEN\nexcept ZeroDivisionError:\n    OPEN = 0",
    "import helper\nhelper.spoil(MOVES)",
    "from helper import *",
    "import random\nrandom.seed(3)\nrandom.shuffle(MOVES)",
    "import builtins\nbuiltins.len = lambda x, size=len: size(x) - (size(x) == 3)",
    "import threading\nt = threading.Thread(target=MOVES.pop)\nt.start()\nt.join()",
    "if __name__ == '__main__':\n    OPEN = 1\nelse:\n    MOVES.reverse()",
    "with open(__import__('os').devnull, 'w') as log:\n    print(MOVES.pop(), file=log)",
    "TABLE = [[n] * 300 for n in range(300)]\nOPEN = TABLE[1][0] - 1",
    # State of every kind, which each case must find as a first import leaves it.
    "seen = []\n" + WRAP.format("seen.append(start)", "seen"),
    "n = 0\n" + WRAP.format("global n; n += 1", "n"),
    "class Count:\n    n = 0\n" + WRAP.format("Count.n += 1; Count.more = 1", "Count.n"),
    "class Box: pass\nbox = Box()\nbox.all = {}\n"
    + WRAP.format("box.all[start] = 1", "[*box.all]"),
    "class Slot:\n    __slots__ = ['n']\nslot = Slot()\nslot.n = 0\n"
    + WRAP.format("slot.n += 1", "slot.n"),
    "import itertools\nticks = itertools.count()\n" + WRAP.format("pass", "next(ticks)"),
    "ticks = (n for n in range(9))\n" + WRAP.format("pass", "next(ticks)"),
    "def make(n=0):\n    def tick():\n        nonlocal n\n        n += 1\n        return n\n    return tick\ntick = make()\n"
    + WRAP.format("pass", "tick()"),
    "def note(x, *, all=[]):\n    all.append(x)\n    return all\n"
    + WRAP.format("pass", "note(start)"),
    "import functools\n@functools.cache\ndef first(): return now\n"
    + WRAP.format("global now; now = start", "first()"),
    "import collections as c\nq = (c.deque([1], 2), c.Counter('a'), c.OrderedDict(a=1, b=2))\n"
    + WRAP.format(
        "q[0].append(start); q[1]['a'] += 1; q[2].move_to_end('a')", "[*q[0], q[1]['a'], *q[2]]"
    ),
    "import random\nrandom.seed(5)\n" + WRAP.format("pass", "random.random()"),
    "import helper\n" + WRAP.format("helper.LOG.add(start)", "sorted(helper.LOG)"),
    WRAP.format("import helper; helper.LOG.add(end)", "sorted(helper.LOG)"),
    "import dataclasses\n@dataclasses.dataclass\nclass P:\n    row: int\n"
    + WRAP.format("pass", "repr(P.__annotations__)"),
    WRAP.format("pass", "__doc__"),
]
HELPERS = {
    "helper.py": "OPEN = 1\nLOG = set()\ndef spoil(moves): moves.pop()\n",
    "failing.py": "OPEN = 1\n1 / 0\n",
}
PLAIN_PYTHON = """
import builtins, importlib, json, sys, traceback
calls, found, pristine = eval(sys.argv[2]), [], dict(vars(builtins))
def attempt(name, function, *arguments):
    for module in (name, "helper", "failing"):
        sys.modules.pop(module, None)
    try:
        module = importlib.import_module(name)
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if name in f.filename]
        return {"line": lines[0]}
    try:
        return json.loads(json.dumps(getattr(module, function)(*arguments)))
    except Exception:
        return "fails"
    finally:
        vars(builtins).update(pristine)
for number in range(int(sys.argv[1])):
    found.append([attempt(f"program{number}", *call) for call in calls])
    vars(builtins).update(pristine)
print(json.dumps(found))
"""


def edited_programs(count):
    dice, programs = random.Random(1), []
    for number in range(count):
        base = dice.choice([REFERENCE, REFERENCE, REFERENCE + mistake("reversed_path")])
        blocks = [ast.unparse(node) for node in ast.parse(base).body]
        for edit in [EDITS[number % len(EDITS)], *dice.sample(EDITS, dice.randrange(3))]:
            blocks.insert(dice.choice([len(blocks), dice.randrange(len(blocks))]), edit)
        programs.append("\n".join(blocks) + "\n")
    return programs


def answers(runner):
    found = []
    for function, *arguments in CALLS:
        outcome = runner.call(function, dict(enumerate(arguments)), Limits(5), 9)
        found.append(json.loads(outcome.answer) if isinstance(outcome, Answered) else "fails")
    return found


@pytest.mark.parametrize("sandbox", SANDBOXES[:2])
def test_edited_solvers_answer_as_in_plain_python(tmp_path, sandbox):
    programs = edited_programs((4 if sandbox == SANDBOXES[0] else 1) * len(EDITS))
    write(tmp_path, HELPERS | {f"program{n}.py": text for n, text in enumerate(programs)})
    command = (sys.executable, "-c", PLAIN_PYTHON, len(programs), repr(CALLS))
    expected = json.loads(run(*command, cwd=tmp_path, PYTHONHASHSEED=0).stdout)
    clean = 0
    for program, wanted in zip(programs, expected):
        if sandbox == "wasm" and "threading" in program:
            continue
        with running(HELPERS | {"solver.py": program}, sandbox) as runner:
            got = answers(runner)
            if isinstance(wanted[0], dict):  # the import fails in Python, so a line is noted
                lines = [line for path, line, _ in runner.skipped if path == "solver.py"]
                assert wanted[0]["line"] >= min(lines), program
            else:
                clean += 1
                assert (got, runner.skipped) == (wanted, []), program
    assert clean > len(programs) / 2


def load(source, **helpers):
    """The outcome of calling `f`, the notes, and the lines of the blocks that do not parse."""
    files = {"solver.py": source} | {f"{name}.py": text for name, text in helpers.items()}
    with running(files, SANDBOXES[0], graded=("f",)) as runner:
        outcome = runner.call("f", {}, Limits(5), 9)
        return outcome, runner.skipped, [each.frames[-1].line for each in runner.broken]


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("exit(1)", "it exits"),
        ("name = input()", "it waits for input"),
        ("while True:\n    try: input()\n    except: pass", "it waits for input"),
        ("while __import__('sys').stdin.readline() != 'q': pass", "it waits for input"),
        ("__import__('os').abort()", "it stops Python"),
        ("print(f())", "demo code"),
        ("try: f()\nexcept BaseException: seen.append('handled')", "demo code"),
        ("seen.append([[0, 1]]); walk(seen.pop())", "demo code"),
        ("walk([['+', ' ']])", "demo code"),
        ("import matplotlib", "ModuleNotFoundError: matplotlib is not among your files"),
    ],
)
def test_a_skipped_statement_is_noted_with_its_line(statement, reason):
    top = "seen = []\ndef walk(maze): seen.append(1)\ndef f(): walk(None); return seen\n"
    outcome, [(path, line, why)], _ = load(f"{top}{statement}\nseen.append(0)\n")
    assert (answer_of(outcome), path, line) == (b"[0,1]", "solver.py", 4)
    assert why.startswith(reason)


def test_a_statement_that_never_ends_is_skipped(monkeypatch):
    monkeypatch.setattr("grader.sandbox.remote.STATEMENT_SECONDS", 0.2)
    outcome, skipped, _ = load("import spins\ndef f(): return spins.N", spins="while 1: 0\nN = 1")
    assert (answer_of(outcome), skipped) == (b"1", [("spins.py", 1, "it never ends")])


@pytest.mark.parametrize(
    "block",
    [
        "!pip install numpy",
        "for row in maze\n    print(row)\nelse:\n    pass",
        "@decorated\ndef other(a b):\n    '''\ndef f(): return 0\n'''",
        "maze = [[0, 1],\n    [0, 0]\nprint('done')",
        "print 'hello'",
        "return 5",
        "if True:\n\tx = 1\n        y = 2",
        "type Cell = tuple",
        'text = f"{"a"}"',
    ],
)
def test_a_block_that_does_not_parse_is_skipped(block):
    outcome, _, [line] = load(f"def f(): return g()\n{block}\ndef g(): return 1\n")
    assert answer_of(outcome) == b"1" and 1 <= line <= 2 + block.count("\n")


def test_each_cell_of_a_notebook_is_parsed_alone():
    cells = ['"""', "def f(): return 1", '"""\nnotes']
    outcome, _, _ = load("".join(f"# %% cell {n}\n{cell}\n" for n, cell in enumerate(cells, 1)))
    assert answer_of(outcome) == b"1"


@pytest.mark.parametrize("source", ["def f()\n    return 1", "def f(): return g()\ndef g(:\n    0"])
def test_code_that_needs_a_broken_block_fails_with_its_error(source):
    outcome, _, broken = load(source)
    assert outcome.error == "SyntaxError" and [outcome.frames[-1].line] == broken


@pytest.mark.parametrize(
    ("use", "works"),
    [
        ("print(Fore.RED + 'x', ' '.join([Fore.BLUE, f'{name:>9}']))", True),
        ("if name == 'loud' or name: return 0", True),
        ("Fore.title('x'); Fore.options['a'] = 1", True),
        ("for _ in range(name): pass", False),
        ("if 0 == name: pass", False),
        ("if Fore.is_open((0, 0)): pass", False),
        ("(0, 0) in Fore", False),
        ("return Fore.array([1])", False),
    ],
)
def test_a_skipped_name_can_be_shown_but_has_no_value(use, works):
    top = "from colorama import Fore, jit\nname = input()\n"
    outcome, _, _ = load(f"{top}@jit\ndef f(x: Fore.Array | None = 0):\n    {use}\n    return 1")
    if works:
        assert answer_of(outcome) == b"1"
    else:
        assert isinstance(outcome, Crashed) and "which was skipped" in outcome.message


def test_a_function_from_a_helper_that_is_absent_is_missing():
    outcome, _, _ = load("from mine import f")
    assert isinstance(outcome, Missing) and "mine is not among your files" in outcome.message


@pytest.mark.parametrize("line", ["from .helper import N", "from . import helper; N = helper.N"])
def test_a_relative_import_finds_the_helper(line):
    assert answer_of(load(f"{line}\ndef f(): return N", helper="N = 7")[0]) == b"7"
