import os
import subprocess
import sys

import pytest
from handins import FUNCTIONS, TEMPLATE, notebook, solver_of, work, write, write_zip, zipped

from grader.errors import InputError
from grader.intake import reader as limits
from grader.intake.search import MAX_NESTING
from grader.intake.single import read_submission

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def read(tmp_path):
    return lambda files, at=".": read_submission(write(tmp_path, files) / at, FUNCTIONS)


@pytest.mark.parametrize(
    "name",
    ["Solver (1).py", "solver-2.py", "hw3.py", "solver.py.txt", "SOLVER.PY", "a/b/迷路.py"],
)
def test_a_renamed_solver_is_found_and_the_choice_recorded(read, name):
    submission = read({name: work(), "demo.py": "print(1)", "__MACOSX/._solver.py": b"\0"})
    assert solver_of(submission) == work()
    assert submission.choices == (f"Took {name} as the solver.",)


@pytest.mark.parametrize("text", ["", "x = 1\n", TEMPLATE, work()])
def test_a_handouts_solver_is_found_whatever_it_holds(read, text):
    tools = {"check.py": "", "test_solver.py": "from solver import walk", ".tool/a.py": work(2)}
    submission = read({"solver.py": text, **tools})
    assert (submission.files, submission.choices) == ({"solver.py": text}, ())


@pytest.mark.parametrize(
    "files",
    [
        {"solver.py": work(), "solver_old.py": work(2), "old/solver.py": work(3)},
        {"solver.py": TEMPLATE, "mine.py": work()},
        {"solver.py": TEMPLATE, "src/solver.py": work()},
        {"solver.py": work(), "solver.ipynb": notebook(work(2))},
        {"solver-1.py": work(), "solver-2.py": work()},
        {"hw.py": work(), "notes.py": f'"""{work(2)}"""\n# def walk(maze): return 3'},
        {"hw.py": work(), "data.zip": "damaged"},
        {"hw.py": work(), "env/pyvenv.cfg": "", "env/lib/solver.py": work(2)},
        {"a.zip": zipped({"b/c.zip": zipped({"solver.py": work()})})},
    ],
)
def test_the_real_work_is_chosen(read, files):
    assert solver_of(read(files)) == work()


@pytest.mark.parametrize(
    "names",
    [
        ("a.py", "b.py"),
        ("solver.py", "solver (1).py"),
        ("v1/solver.py", "v2/solver.py"),
        ("hw3.py", "old/solver.py"),
    ],
)
def test_rival_solvers_are_never_guessed_between(read, names):
    submission = read({name: work(name) for name in names})
    assert (submission.files, submission.found) == ({}, {name: work(name) for name in names})
    assert all(name in submission.problem for name in names)


def test_the_file_that_imports_the_other_is_the_solver(read):
    submission = read({"main.py": work(1, "from dfs import flood"), "dfs.py": "def flood(): f()"})
    assert list(submission.files) == ["main.py", "dfs.py"]


def test_a_solver_may_leave_all_the_work_to_a_helper(read):
    assert read({"solver.py": "from impl import *", "impl.py": work()}).entry == "solver.py"


def test_the_only_code_is_graded_even_with_misspelt_functions(read):
    assert read({"hw.py": "def wlak(): pass", "check.py": ""}).entry == "hw.py"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no files"),
        ({"solver.py": TEMPLATE, "lib/graphs.py": work()}, "may or may not"),
        ({"work.rar": "x"}, "work.rar"),
        ({"solver.py": TEMPLATE, "work.zip": "x"}, "work.zip is damaged"),
        ({"solver.py": work().encode("utf-16")}, "UTF-16"),
        ({"solver.py": "# coding: punycode\n"}, "coding line"),
        ({"solver.py": "# coding: zlib\n"}, "coding line"),
        ({"solver.py": "#" * (limits.MAX_SOURCE_BYTES + 1)}, "limit of 1 MB"),
        ({"solver.ipynb": "[1"}, "not a Jupyter notebook"),
        ({"solver.py": "import h", "h-1.py": "a", "h-2.py": "b"}, "h-1.py, h-2.py"),
        ({"a.zip": zipped({f"{n}.py": "" for n in range(limits.MAX_FILES)})}, "over 2,000"),
        ({"a.zip": zipped({f"{n}.py": "#" * limits.MB for n in range(9)})}, "limit of 8 MB"),
        ({"a.zip": zipped({"solver.ipynb": " " * 2 * limits.MB})}, "times its size"),
        ({"a.zip": zipped({"solver.py": work(), "../x": ""})}, "leaves the archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_graded_says_why(read, files, cause):
    assert cause in read(files).problem


def test_zips_nest_only_so_deep(read):
    data = zipped({"solver.py": work()})
    for _ in range(MAX_NESTING):
        data = zipped({"a.zip": data})
    assert "zips deep" in read({"a.zip": data}).problem


def test_a_committed_environment_counts_towards_no_limit(tmp_path):
    folders = (".git", "node_modules", "env/lib")
    junk = {f"p/{folder}/{n}.py": "" for folder in folders for n in range(limits.MAX_FILES)}
    path = write_zip(tmp_path / "a.zip", {**junk, "p/env/pyvenv.cfg": "", "p/src/hw.py": work()})
    assert solver_of(read_submission(path, FUNCTIONS)) == work()


@pytest.mark.parametrize(
    ("statement", "helpers"),
    [
        ("import os, stack as s  # import maze", {"stack.py", "deep.py"}),
        ("x = 1; import \\\n deep", {"deep.py"}),
        ("from pkg import (\n  b,  # why\n  a,\n)", {"pkg/__init__.py", "pkg/a.py", "pkg/b.py"}),
        ("import pkg.a", {"pkg/__init__.py", "pkg/a.py", "pkg/b.py"}),
        ("from pkg import *", {"pkg/__init__.py", "pkg/a.py", "pkg/b.py", "pkg/c.py"}),
        ("try: from .deep import x\nexcept: pass", {"deep.py"}),
        ("m = importlib.import_module('deep')", {"deep.py"}),
        ("maze = 'import maze'", set()),
    ],
)
def test_only_imported_modules_are_helpers(read, statement, helpers):
    beside = {"stack.py": "import deep", "deep.py": "", "maze.py": "", "pkg/__init__.py": ""}
    beside |= {"pkg/a.py": "from . import b", "pkg/b.py": "", "pkg/c.py": ""}
    submission = read({"mine.py": work(1, statement), **beside}, at="mine.py")
    assert set(submission.files) == {"mine.py", *helpers}


@pytest.mark.parametrize(
    "name", ["helper-1.py", "helper (1).py", "helper-3f2b8c1e-5a47-4d09-9c66-0b1de7a4f512.py"]
)
def test_renamed_files_import_each_other_by_their_old_names(read, name):
    submission = read({"solver-1.py": work(1, "import helper"), name: "import solver"})
    assert (submission.entry, list(submission.files)) == ("solver.py", ["solver.py", "helper.py"])
    assert f"Took {name} as the helper helper.py." in submission.choices


def test_a_solver_named_after_a_standard_module_does_not_hide_it(read):
    assert read({"queue.py": work(1, "import queue")}).entry == "solver.py"


def test_an_excluded_folder_is_used_only_from_inside(tmp_path):
    reference = write(tmp_path, {"ref/solver.py": work(), "a.py": "import ref.solver"}) / "ref"
    assert list(read_submission(tmp_path, FUNCTIONS, [reference]).files) == ["a.py"]
    assert solver_of(read_submission(reference, FUNCTIONS, [reference])) == work()


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xef\xbb\xbfx = 1\r\ny = 2\rz", "x = 1\ny = 2\nz"),
        (b"# caf\xe9\nx = 1\n", "# caf\ufffd\nx = 1\n"),
        (b"# coding: cp1252 \xe9\nx = '\xe9'\n", "# coding: cp1252 é\nx = 'é'\n"),
    ],
)
def test_bytes_become_text(read, data, text):
    assert solver_of(read({"solver.py": data})) == text


def test_the_handouts_course_is_reported(read):
    assert read({"solver.py": work() + "# mazegrade course: cs-1.a\r\n"}).course_id == "cs-1.a"


@posix
@pytest.mark.parametrize(
    ("link", "target"), [("solver.py", "lib/x.py"), ("helper.py", "lib/x.py"), ("helper", "lib")]
)
def test_links_are_never_followed(tmp_path, link, target):
    write(tmp_path, {"lib/x.py": work()})
    mine = write(tmp_path / "mine", {} if link == "solver.py" else {"solver.py": "import helper"})
    (mine / link).symlink_to(tmp_path / target)
    for path in (mine, mine / "solver.py"):
        assert "symbolic link" in read_submission(path, FUNCTIONS).problem


@posix
def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "solver.py")
    for path in (tmp_path, tmp_path / "solver.py"):
        assert "not an ordinary file" in read_submission(path, FUNCTIONS).problem


def test_a_missing_path_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="nowhere.py does not exist"):
        read_submission(tmp_path / "nowhere.py", FUNCTIONS)


def test_the_self_check_does_not_pay_for_other_formats():
    code = (
        "import sys, msgspec; before = set(sys.modules); import grader.intake.single;"
        "print({'zipfile', 'yaml', 'json', 'dataclasses'} & set(sys.modules) - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("other", ["solver_final.py", "old/solver.py"])
def test_other_work_is_named_and_flagged(read, other):
    submission = read({"solver.py": work(), other: work(2)})
    assert solver_of(submission) == work()
    assert other in submission.choices[0] and other in submission.flags[0]


def test_helpers_and_exact_copies_are_not_flagged(read):
    text = work(1, "import h")
    assert read({"solver.py": text, "copy.py": text, "h.py": work(2)}).flags == ()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{\\rtf1\\ansi\n" + work(), "Make Plain Text"),
        ("\n<!DOCTYPE html>" + work(), "HTML"),
        ("%PDF-1.4", "PDF"),
        (zipped({"word/document.xml": ""}), "Word"),
        (notebook(work()), ".ipynb"),
    ],
    ids=range(5),
)
def test_a_document_under_a_python_name_says_what_it_is(read, content, cause):
    assert cause in read({"solver.py": content}).problem
