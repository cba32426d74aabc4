import pytest
from handins import notebook

from grader.intake.notebook import cell_of, read_notebook


def module(*cells):
    return read_notebook(notebook(*cells).encode(), "a.ipynb", 1000).text


def run(*cells):
    names = {}
    exec(module(*cells), names)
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
        "from __future__ import annotations",
    ],
)
def test_what_only_ipython_runs_breaks_nothing(cell):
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


def test_a_line_is_traced_to_its_cell():
    text = module("from __future__ import annotations\na", "", "\n%%time\n# %% cell 9\nb", "c d (")
    lines = text.split("\n")
    places = [cell_of(text, lines.index(code) + 1) for code in ("a", "b", "c d (")]
    assert places == [(1, 2), (3, 4), (4, 1)]
    assert cell_of("x = 1\n", 1) is None
