"""A Jupyter notebook, or a script exported from one, as the Python that its cells run."""

import re
import textwrap
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from grader.intake.source import CELL_MARK, Source, code_only, garbled_line, unix_newlines
from grader.intake.tree import Refusal, too_large

_RUNS_ITS_BODY = re.compile(r"\s*%%((time|capture|prun)\b|(writefile|file) .*\.py\b)")
_WRITES_A_FILE = re.compile(r"\s*pass  # %%(?:writefile|file) (-a )?(?:.*/)?(\w+\.py)\b.*")
_TIMED = re.compile(r"^(\s*)%time +(?=[\w(\[])")
_RUNS_A_FILE = re.compile(
    r"""\s*%(?:run|load)(?: +-\w+)* +(?:["'](?P<quoted>[^"']+)["']|(?P<bare>\S+))"""
)
_IPYTHON_ONLY = re.compile(r"\s*([%!?]|\w[\w., ]*= *[%!]|[\w.*]+\?\??\s*$|(pip3?|conda) install )")
_FUTURE = re.compile(r"^from __future__ import [\w, ]+$", re.M)

_COLAB_NOTICE = "# Commented out IPython magic to ensure Python compatibility.\n"
_COLAB_CELL = re.compile(rf"(?<={re.escape(_COLAB_NOTICE)})# %%.*(?:\n#.*)*")
_COLAB_LINE = re.compile(r"^# ( *%(?:run|time) .*)", re.M)
_PASTED_LINE = re.compile(r"^%run \S+\.(?:py|ipynb)$", re.M)
_JUPYTER_CALL = re.compile(
    r"""^(?P<indent> *)get_ipython\(\)\.run_(?P<kind>line|cell)_magic\('(?P<magic>\w+)', """
    r"""(?:'(?P<options>[^'\n]*)', )?["'](?P<code>.*)["']\)$""",
    re.M,
)


class _Cell(Struct, frozen=True):
    cell_type: str
    source: str | list[str] | None = None

    @property
    def text(self) -> str:
        text = unix_newlines("".join(self.source or ""))
        return text.encode(errors="replace").decode()  # JSON can spell a lone surrogate


class _Notebook(Struct, frozen=True):
    cells: list[_Cell]


def read_notebook(data: bytes, path: str, max_code_bytes: int) -> Source:
    """One module, in which each code cell follows a line that gives its number."""
    import json

    try:
        notebook = msgspec.convert(json.loads(data.decode("utf-8-sig", "replace")), _Notebook)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Refusal(
            f"{path} is not a Jupyter notebook in format 4 ({error}). Save it again in Jupyter."
        ) from error
    cells = [cell.text for cell in notebook.cells if cell.cell_type == "code"]
    if sum(map(len, cells)) > max_code_bytes:
        raise too_large(f"The code of {path}", max_code_bytes)
    text = "".join(
        f"# %% cell {number}\n{_python(cell.rstrip())}\n\n"
        for number, cell in enumerate(cells, 1)
        if cell.strip()
    )
    # Any cell may begin with a future import; a module has them only at its top.
    text = "".join(f"{line}\n" for line in _FUTURE.findall(text)) + _FUTURE.sub("", text)
    prose = "\n".join(cell.text for cell in notebook.cells if cell.cell_type != "code")
    return Source(text, prose, garbled_line(text))


def cell_of(text: str, line: int) -> tuple[int, int] | None:
    """The cell that a line of a notebook's module came from, and the line within that cell."""
    above = text.split("\n", line)[:line]
    for distance, earlier in enumerate(reversed(above)):
        if mark := CELL_MARK.fullmatch(earlier):
            return int(mark[1]), max(distance, 1)
    return None


def written_files(text: str) -> dict[str, str]:
    """The modules that a notebook's `%%writefile` cells make, for its other cells to import."""
    files: dict[str, str] = {}
    for cell in CELL_MARK.split(text)[2::2] if "%%" in text else ():
        if magic := _WRITES_A_FILE.match(cell):
            appends, name = magic.groups()
            files[name] = (files.get(name, "") if appends else "") + cell[magic.end() + 1 :]
    return files


def restore_export(text: str) -> str:
    """Colab's export comments out the code under a magic, and Jupyter's puts it in a string."""
    if _COLAB_NOTICE in text:
        text = _COLAB_CELL.sub(lambda cell: _python(re.sub(r"(?m)^# ?", "", cell[0])), text)
        text = _COLAB_LINE.sub(lambda line: _in_place_of_magic(line[1]), text)
    if "%run" in text:
        text = _PASTED_LINE.sub(lambda line: _in_place_of_magic(line[0]), text)
    return _JUPYTER_CALL.sub(_unquoted, text) if "get_ipython" in text else text


def _unquoted(call: re.Match[str]) -> str:
    try:
        code = call["code"].encode("latin-1", "backslashreplace").decode("unicode_escape")
    except UnicodeError:
        return call[0]
    if call["kind"] == "line":
        return _in_place_of_magic(f"{call['indent']}%{call['magic']} {code}".partition("\n")[0])
    cell = _python(f"%%{call['magic']} {call['options'] or ''}\n{code}")
    return cell.encode(errors="replace").decode()


def _python(cell: str) -> str:
    """Each line keeps its number. What is still not Python is left for the worker to skip."""
    if cell.lstrip().startswith("%%") and not _RUNS_ITS_BODY.match(cell):
        return textwrap.indent(cell, "#  ")
    # IPython takes the first line's indentation off every line.
    first = next((line for line in cell.split("\n") if line.strip()), "")
    indent = first.removesuffix(first.lstrip())
    cell = "\n".join(line.removeprefix(indent) for line in cell.split("\n"))
    cell = CELL_MARK.sub(r"\g<0>.", cell)  # the student's own comment is no mark of ours
    return "\n".join(_without_magics(cell))


def _without_magics(cell: str) -> Iterator[str]:
    """Only a line that starts a statement can be a magic: elsewhere % and != are operators."""
    depth, continued, in_magic = 0, False, False
    for line, code in zip(cell.split("\n"), code_only(cell).split("\n")):
        if in_magic:
            yield f"#  {line}"
        elif depth > 0 or continued or not _IPYTHON_ONLY.match(code):
            yield line
        else:
            in_magic = not _TIMED.match(line)
            yield _in_place_of_magic(line)
        if not in_magic:
            depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        continued = code.endswith("\\")
        in_magic = in_magic and continued


def _in_place_of_magic(line: str) -> str:
    if _TIMED.match(line):
        return _TIMED.sub(r"\1", line)
    statement = "pass"
    if run := _RUNS_A_FILE.match(line):
        file = re.split(r"[/\\]", run["quoted"] or run["bare"])[-1]
        module = file.removesuffix(".py").removesuffix(".ipynb")
        # `import *` would leave out the names that begin with an underscore.
        names = f"vars(__import__({module!r})).items()"
        statement = f"globals().update(n for n in {names} if n[0][:2] != '__')"
    return f"{line.removesuffix(line.lstrip())}{statement}  # {line.lstrip()}"
