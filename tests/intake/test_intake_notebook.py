import pytest
from handins import notebook

from grader.intake.notebook import notebook_source


def run(*cells):
    names = {}
    exec(notebook_source(notebook(*cells).encode(), "a.ipynb"), names)
    return names["x"]


@pytest.mark.parametrize(
    "cell",
    [
        "%matplotlib inline\n!pip install numpy \\\n  networkx",
        "pip install numpy",
        "files = !ls (",
        "len?",
        "if True:\n    !echo it's",
        "%%bash\nfor f in *; do echo $f; done",
        "This is my solution to the first task",
        "Don't run",
        "Task 1:",
        "print((1)",
        "from __future__ import annotations",
    ],
)
def test_a_cell_that_is_not_python_breaks_nothing(cell):
    assert run("x = 1", cell, "x += 1") == 2


@pytest.mark.parametrize(
    "cell",
    [
        "%%time\nx = 2",
        "%%writefile solver.py\nx = 2",
        "%time x = 2",
        "x = (5\n  % 3)",
        "x = 5 \\\n  % 3",
        "x = 2 if (1\n!= 2) else 3",
        'x = len("""\n%\n""".split("%"))',
        "  x = 2  # why not?",
        "match 1:\r\n    case 1 if not None: x = 2",
        "!ls\nx = 2",
    ],
)
def test_python_is_kept(cell):
    assert run("x = 1", cell) == 2


def test_a_broken_definition_is_left_for_the_student_to_hear_of():
    with pytest.raises(SyntaxError):
        run("def walk(maze):\n    return the path")
