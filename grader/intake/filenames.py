"""What a file's name says about it."""

import re

SOLVER = "solver.py"

_CODE = re.compile(r"(.+?)(?:\.pyw?(?:\.txt)?|\.ipynb)+|(solver.*)\.txt", re.I | re.S)
# What a browser, a desktop or an LMS adds to a name that it has seen before.
_COPY_MARK = re.compile(r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[ _]?\(\d+\)|[- ]\d+)$")
_CLUTTER = frozenset(
    ("__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db", "desktop.ini")
)
_MAX_NAME = 1_000  # no disk holds a longer name, and it keeps the patterns quick


def code_stem(name: str) -> str:
    """`hw3` for `hw3.py`, `hw3.py.txt` or `hw3.ipynb`; empty for a file that is not code."""
    match = _CODE.fullmatch(name) if len(name) < _MAX_NAME else None
    return match[1] or match[2] if match else ""


def module_name(name: str) -> str:
    """The name that the student most likely gave the module: `helper` for `helper (1)-2.py`."""
    stem, marks = code_stem(name), 1
    while marks:
        stem, marks = _COPY_MARK.subn("", stem)
    return stem


def is_named_solver(name: str) -> bool:
    return module_name(name).lower() == "solver"


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_clutter(name: str) -> bool:
    """Left by a tool, not written by a student."""
    return name.startswith(".") or name.lower() in _CLUTTER
