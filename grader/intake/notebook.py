"""A Jupyter notebook as the one module that its code cells make."""

import json
import keyword
import re
import textwrap
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from grader.intake.limits import MAX_SOURCE_BYTES, Refusal, too_large
from grader.intake.source import UNCLOSED, code_only, unix_newlines

_RUNS_ITS_BODY = re.compile(r"%%(time|capture|prun)\b|%%(writefile|file) .*\.py\b")
_TIMED = re.compile(r"^(\s*)%time +(?=[\w(\[])")
_IPYTHON_ONLY = re.compile(r"\s*([%!?]|\w[\w., ]*= *[%!]|[\w.*]+\?\??\s*$|(pip3?|conda) install )")
_DEFINITION = re.compile(r"^\s{0,80}(def|class) +\w+ *[(:]", re.M)
_ADJACENT_WORDS = re.compile(r"\b(\w+) +(?=(\w+))")
_FUTURE = re.compile(r"^from __future__ import [\w, ]+$", re.M)
_KEYWORDS = frozenset((*keyword.kwlist, "match", "case", "type"))


class _Cell(Struct, frozen=True):
    cell_type: str
    source: str | list[str] | None = None


class _Notebook(Struct, frozen=True):
    cells: list[_Cell]


def notebook_source(data: bytes, path: str) -> str:
    try:
        notebook = msgspec.convert(json.loads(data.decode("utf-8-sig", "replace")), _Notebook)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise Refusal(
            f"{path} is not a Jupyter notebook in format 4 ({error}). Save it again in Jupyter."
        ) from error
    cells = ["".join(cell.source or "") for cell in notebook.cells if cell.cell_type == "code"]
    if sum(map(len, cells)) > MAX_SOURCE_BYTES:
        raise too_large(f"The code of {path}", MAX_SOURCE_BYTES)
    text = "\n".join(_python(unix_newlines(cell)) + "\n" for cell in cells if cell.strip())
    # Any cell may begin with a future import; a module has them only at its top.
    text = "".join(f"{line}\n" for line in _FUTURE.findall(text)) + _FUTURE.sub("", text)
    return text.encode(errors="replace").decode()  # JSON can spell a lone surrogate


def _python(cell: str) -> str:
    cell = textwrap.dedent(cell).strip("\n")
    if cell.startswith("%%") and not _RUNS_ITS_BODY.match(cell):
        return textwrap.indent(cell, "# ")
    cell = "\n".join(_without_magics(cell))
    return textwrap.indent(cell, "# ") if _is_scrap(code_only(cell)) else cell


def _without_magics(cell: str) -> Iterator[str]:
    """Only a line that starts a statement can be a magic: elsewhere % and != are operators."""
    depth, continued, in_magic = 0, False, False
    for line, code in zip(cell.split("\n"), code_only(cell).split("\n")):
        if in_magic:
            yield f"# {line}"
        elif depth > 0 or continued:
            yield line
        elif _TIMED.match(line) or not _IPYTHON_ONLY.match(code):
            yield _TIMED.sub(r"\1", line)
        else:
            in_magic = True
            yield f"{line.removesuffix(line.lstrip())}pass  # {line.lstrip()}"
        depth += 0 if in_magic else _open_brackets(code)
        continued = code.endswith("\\")
        in_magic = in_magic and continued


def _open_brackets(code: str) -> int:
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def _is_scrap(code: str) -> bool:
    """Plainly not Python, so it never ran. A broken definition stays, for its error to be shown."""
    if _DEFINITION.search(code):
        return False
    prose = any(_KEYWORDS.isdisjoint(pair) for pair in _ADJACENT_WORDS.findall(code))
    stray = any(mark in code for mark in (UNCLOSED, "?", "`"))
    return prose or stray or _open_brackets(code) != 0 or code.rstrip().endswith(":")
