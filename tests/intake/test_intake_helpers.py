"""Honest work reaches the worker whole, or its row says why it may not have."""

import json
import subprocess
import sys

import pytest
from handins import FUNCTIONS, TEMPLATE, notebook, solver_of, work, write

from grader.intake.single import read_submission

USES_HELPER = "def walk(maze):\n    return _seven()\n"
HELPER = "def _seven():\n    return 7\n"
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"
SEVEN = work(7).strip()


@pytest.fixture
def read(tmp_path):
    def reader(files, functions=FUNCTIONS, at=".", provided=()):
        return read_submission(write(tmp_path / "in", files) / at, functions, provided=provided)

    return reader


def answer(submission, folder):
    """From real Python, given only the files that intake passes on."""
    write(folder, submission.files)
    code = f"import runpy; print(runpy.run_path({submission.entry!r})['walk'](0))"
    return subprocess.check_output(
        [sys.executable, "-S", "-c", code], cwd=folder, text=True
    ).strip()


def importing(statement):
    return f"import sys\n{statement}\n{USES_HELPER}"


@pytest.mark.parametrize(
    "files",
    [
        {
            "solver.py": importing("sys.path.append('lib'); from h import _seven"),
            "lib/h.py": HELPER,
        },
        {
            "src/solver.py": importing("sys.path.append('../my lib/x'); from h import _seven"),
            "my lib/x/h.py": "from deep import _seven",
            "my lib/x/deep.py": HELPER,
            "old/h.py": "",
        },
        {"src/solver.py": importing("from src.h import _seven"), "src/h.py": HELPER},
        {"solver.ipynb": notebook("%run h.py", USES_HELPER), "h.py": HELPER},
        {"solver.ipynb": notebook('%run -i "./lib/my h"', USES_HELPER), "lib/my h.py": HELPER},
        {"solver.ipynb": notebook("%run h.ipynb", USES_HELPER), "h.ipynb": notebook(HELPER)},
        {
            "hw.ipynb": notebook(
                f"%%writefile h.py\n{HELPER}", "import h\nwalk = lambda m: h._seven()"
            )
        },
        {"hw.py": COLAB + "# %%time\n# def walk(maze):\n# \n#     return 7\n\n# walk = 1\n"},
        {"hw.py": f"{COLAB}# %run h.py\n{USES_HELPER}", "h.py": HELPER},
        {"hw.py": f"%run h.py\n{USES_HELPER}", "h.py": HELPER},
        {"hw.py": f"{COLAB}# %%bash\n# exit(1)\n\n{SEVEN}"},
        {"hw.py": f"get_ipython().run_cell_magic('time', '', {SEVEN + '  # é李'!r})\n"},
        {"hw.py": f"get_ipython().run_line_magic('run', 'h.py')\n{USES_HELPER}", "h.py": HELPER},
    ],
    ids=range(13),
)
def test_the_work_runs_as_it_did_for_its_author(read, tmp_path, files):
    submission = read(files)
    assert (answer(submission, tmp_path / "out"), submission.flags) == ("7", ())


def test_a_named_file_finds_a_helper_above_it_only_if_it_looks_there(read):
    for look, files in (("sys.path.append('..')", {"a.py", "h.py"}), ("", {"a.py"})):
        submission = read({"src/a.py": work(1, f"{look}\nimport h"), "h.py": ""}, at="src/a.py")
        assert set(submission.files) == files


def test_a_notebook_does_not_hide_a_package_of_its_name(read):
    submission = read({"solver.py": work(1, "import numpy"), "numpy.ipynb": notebook("")})
    assert list(submission.files) == ["solver.py"]


@pytest.mark.parametrize(
    ("statement", "other"),
    [
        ("exec(open('steps.py').read())", "steps.py"),
        ("import steps", "lib/steps.py"),
        ("import steps", "Steps.py"),
        ("import steps", "steps.txt"),
        ("import test_steps", "lib/test_steps.py"),
        ("from lib.steps import x", "steps-1.py"),
        ("import steps", "steps.ipynb"),
        ("M = json.load(open('data/moves.json'))", "data/moves.json"),
    ],
)
def test_a_file_that_is_needed_but_not_loaded_is_flagged(read, statement, other):
    content = notebook("") if other.endswith(".ipynb") else ""
    (flag,) = read({"solver.py": work(1, statement), other: content}).flags
    assert flag.startswith(f"{other} was handed in but not loaded")


def test_files_that_grading_does_not_need_are_not_flagged(read):
    text = work(1, '"""See draw.py"""\nimport h  # as in "draw.py"\nm = open("maze1.txt")')
    assert read({"solver.py": text, "h.py": "", "draw.py": "", "maze1.txt": ""}).flags == ()


def test_replaced_bytes_keep_strings_apart_and_are_flagged(read, tmp_path):
    text = (
        '# 迷宫\nKEYS = {"上": 1, "右": 2, "下": 3, "左": 4}\ndef walk(m):\n    return len(KEYS)\n'
    )
    submission = read({"solver.py": text.encode("gbk")})
    assert answer(submission, tmp_path / "out") == "4"
    assert "not UTF-8 text: bytes in line 2" in submission.flags[0]
    assert read({"solver.py": f'"""café"""  # é\n{work()}'.encode("cp1252")}).flags == ()


@pytest.mark.parametrize("name", ["work.tar.gz", "work.RAR", "a/work.7z", "work.tgz"])
def test_an_unopened_archive_is_the_cause_and_never_a_zero(read, name):
    assert f"{name} is an archive" in read({"solver.py": TEMPLATE, name: "x"}).problem
    assert name in read({"solver.py": work()}).flags[0]


@pytest.mark.parametrize("name", ["work.docx", "work.txt", "Solver.java", "mine.py", "work"])
def test_an_unfilled_template_beside_other_files_is_flagged(read, name):
    handout = {"solver.py": TEMPLATE, "check.py": "", "tasks/walk.md": "", "pytest.ini": ""}
    handout |= {"debug_case.py": work(), "mazegrade-replay.html": ""}
    assert read(handout).flags == ()
    assert f"the work may be in {name}" in read({name: "def wlak(): return 1"}).flags[0]


STACK = (
    "class Stack:\n    def __init__(self):\n        self.a = []\n\n    def pop(self):\n        {}\n"
)
METHOD = "class Solution:\n    def path(\n        self, g\n    ) -> int:\n        {}\n\n    def b(self):\n        pass\n"


@pytest.mark.parametrize(
    ("functions", "template", "filled"),
    [
        (["Stack"], STACK.format("pass"), STACK.format("return self.a.pop()")),
        (["path"], METHOD.format("..."), METHOD.format("return 1")),
        (["Solution.path"], METHOD.format("raise NotImplementedError"), METHOD.format("return 1")),
        ([], "rows = input()\n# print it\n", "print(input())\n"),
    ],
)
def test_work_is_told_from_a_template_whatever_is_graded(read, functions, template, filled):
    submission = read({"solver.py": template, "mine.py": filled, "z.py": "x = 1"}, functions)
    assert (solver_of(submission), submission.flags) == (filled, ())


def test_a_program_may_leave_its_input_and_output_to_helpers(read):
    files = {"main.py": "import a, b", "a.py": "print(input())", "b.py": "", "check.py": "import a"}
    assert read(files, []).entry == "main.py"


def test_a_provided_file_is_neither_the_solver_nor_a_helper(read):
    files = {"hw.py": work(1, "import lib"), "lib.py": work(2), "lib (1).py": work(3)}
    submission = read(files, provided=["lib.py"])
    assert (list(submission.files), submission.flags) == (["hw.py"], ())
    assert "no files" in read({"x/lib.py": work()}, at="x", provided=["lib.py"]).problem


def test_a_function_that_is_only_in_a_markdown_cell_is_recorded(read):
    cells = json.loads(notebook(work()))
    cells["cells"][0]["source"] = work() + "def flood(maze):\n    return 2"
    submission = read({"solver.ipynb": json.dumps(cells)})
    assert submission.in_markdown == ("flood",) and "Markdown" in submission.flags[0]


def test_a_cell_with_an_open_string_does_not_hide_the_work(read):
    assert (
        read({"solver.py": TEMPLATE, "hw.ipynb": notebook('"""', work())}).origin.path == "hw.ipynb"
    )
