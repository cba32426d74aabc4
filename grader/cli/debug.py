"""`check --debug`: writes a plain script that makes one case's call, for pdb or an editor.

A debugger needs the code outside the sandbox, so mazegrade never runs this script itself.
"""

import ast
from pathlib import Path
from pprint import pformat

from grader.errors import InputError
from grader.grading.rerun import Rerun
from grader.intake.submission import Submission
from grader.text import one_line

NAME = "debug_case.py"
FIRST_LINE = "# Written by mazegrade's --debug, which may write over it."
SCRIPT = """\
{first_line}
# It makes the call of {title}, outside the sandbox: use it only on your own code.
#
#     python {name}      or choose Debug on this file in your editor
#
# In pdb: s steps into a call, n runs a line, p NAME prints a value, c goes on, q quits.
{loading}

{body}
"""
LOADING = """\
import ast
import sys
from pathlib import Path
from types import ModuleType

SOLVER = Path(__file__).resolve().with_name({entry!r})
# Demo code, which is skipped here as it is when graded:
SKIPPED = {skipped}


def load(name):
    tree = ast.parse(SOLVER.read_bytes(), SOLVER)
    tree.body = [each for each in tree.body if ast.unparse(each) not in SKIPPED]
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(SOLVER)
    exec(compile(tree, SOLVER, "exec"), vars(module))
    return module
"""
DIRECT_CALL = """\
solver = load("solver")
{arguments}

breakpoint()  # step into the call below
print(solver.{function}({names}))"""
COURSE_CALL = """\
import io
import pdb


class Case:
{arguments}

    def successors(self, cell):
        return list(self.moves.get(tuple(cell), []))

    def run_program(self, text, after_input=False):
        if "pydevd" not in sys.modules:  # else an editor is debugging
            debugger = pdb.Pdb(stdin=sys.stdin, stdout=sys.stdout)  # it keeps the keyboard
            sys.breakpointhook = lambda: debugger.set_trace(sys._getframe(1))
        sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
        program = compile(SOLVER.read_bytes(), SOLVER, "exec")
        breakpoint()  # step into the program below
        exec(program, {{"__name__": "__main__"}})
        sys.exit()


# How the course calls your code:
{call}

{start}"""


def write_script(rerun: Rerun, submission: Submission, path: Path) -> Path:
    """`path` is the file or folder that was checked."""
    solver = path / submission.origin.path if path.is_dir() else path
    if solver.suffix.lower() != ".py" or not solver.is_file():
        raise InputError(
            f"--debug needs a .py file, and {solver} is not one. Unpack an archive first. "
            "In a notebook, paste the Call line into a cell, under %%debug."
        )
    script = solver.with_name(NAME)
    is_ours = script.is_file() and script.read_bytes().startswith(FIRST_LINE.encode())
    if script.is_symlink() or (script.exists() and not is_ours):
        raise InputError(f"--debug would write over {script}. Rename that file.")
    source = submission.files[submission.entry]
    text = SCRIPT.format(
        first_line=FIRST_LINE,
        title=one_line(f"{rerun.exercise.name}, {rerun.example.case}"),
        name=NAME,
        loading=LOADING.format(entry=solver.name, skipped=_statements_at(source, rerun.skipped)),
        body=_body(rerun),
    )
    script.write_bytes(text.encode())
    return script


def _statements_at(source: str, lines: list[int]) -> str:
    """As text, since line numbers change as the student edits."""
    try:
        body = ast.parse(source).body
        own = (each for each in body if not isinstance(each, ast.Import | ast.ImportFrom))
        return pformat([ast.unparse(each) for each in own if each.lineno in lines])
    except (SyntaxError, ValueError, RecursionError):  # the script will show the error
        return "[]"


def _body(rerun: Rerun) -> str:
    exercise, case = rerun.exercise, rerun.case
    values = case.named
    if not exercise.call_source:
        names = ", ".join(values)
        return DIRECT_CALL.format(
            arguments=_assigned(values), function=exercise.function, names=names
        )
    if exercise.serves_successors:
        rows, cols = case.maze.size
        cells = [(row, col) for row in range(rows) for col in range(cols)]
        values["moves"] = {cell: case.successors(cell) for cell in cells if case.maze.is_open(cell)}
    start = 'solver = load("solver")\nbreakpoint()  # step into the call below\n'
    return COURSE_CALL.format(
        arguments=_assigned(values, "    "),
        call=exercise.call_source.strip(),
        start=f"{start}print(call(solver, Case()))" if exercise.function else "call(None, Case())",
    )


def _assigned(values: dict[str, object], indent: str = "") -> str:
    lines = []
    for name, value in values.items():
        if isinstance(value, list):
            lines += [f"{name} = [", *(f"    {row!r}," for row in value), "]"]
        else:
            lines.append(f"{name} = {value!r}")
    return "\n".join(indent + line for line in lines)
