"""Parses a module as the course's oldest Python would, leaving out the blocks that it cannot."""

import ast
import io
import re
import sys
import tokenize
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

MAX_BROKEN_BLOCKS = 60
STOP = "__stop__"  # the builtin name of `stops.Stop`

# Strings and comments are matched so that no line inside one can begin a block.
_BLOCK_START = re.compile(
    r"""(?P<start> ^(?![\s)\]}\#] | (?:else|elif|except|finally)\b | \Z) )
      | \#[^\n]*
      | (?P<long> \"\"\" | ''' ) (?: \\. | (?!(?P=long)) . )*+ (?P=long)
      | (?P<short> ["'] ) (?: \\. | (?!(?P=short)) [^\n] )*+ (?P=short)""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_NOTEBOOK = re.compile(r"(from __future__ .*\n)*# %% cell ")
_CELL = re.compile(r"^(?=# %% cell \d+$)", re.MULTILINE)
_DEFINED = re.compile(r"^(?:(?:async +)?def +|class +|(?=\w+ *=))(\w+)", re.MULTILINE)
_CATCHES_ALL = re.compile(r"except\s*:|BaseException|KeyboardInterrupt")


class Broken(NamedTuple):
    """A top-level block that does not parse."""

    error: SyntaxError
    names: list[str]  # that it was meant to define


def parse(source: str, path: str, python: tuple[int, int]) -> tuple[ast.Module, list[Broken]]:
    """Each cell of a notebook is parsed alone: one may leave a bracket or a quote open."""
    tree, broken, lines_above = ast.Module([], []), list[Broken](), 0
    for cell in _CELL.split(source) if _NOTEBOOK.match(source) else [source]:
        tree.body += _parse_blocks("\n" * lines_above + cell, path, python, broken)
        lines_above += cell.count("\n")
    if _CATCHES_ALL.search(source):
        _let_stops_through(tree)
    if re.search(r"from\s*\.", source):
        _make_imports_absolute(tree, path)
    return tree, broken


def _parse_blocks(
    source: str, path: str, python: tuple[int, int], broken: list[Broken]
) -> list[ast.stmt]:
    lines = source.split("\n")
    while True:
        try:
            return _parse("\n".join(lines), path, python).body
        except SyntaxError as error:
            first, last = _block_around(error.lineno or 1, lines)
            broken.append(Broken(error, _DEFINED.findall("\n".join(lines[first:last]))))
            if len(broken) >= MAX_BROKEN_BLOCKS or not any(lines[first:last]):
                return []
            lines[first:last] = [""] * (last - first)  # the other lines keep their numbers


def _block_around(line: int, lines: list[str]) -> tuple[int, int]:
    """The indices of the top-level block that holds a line, with its decorators."""
    text, starts, position = "\n".join(lines), [0], 0
    for match in _BLOCK_START.finditer(text):
        if match["start"] is not None:
            starts.append(starts[-1] + text.count("\n", position, match.start()))
            position = match.start()
    pairs = zip(starts, starts[1:])
    starts = [0, *(start for before, start in pairs if not lines[before].startswith("@"))]
    index = bisect_right(starts, line - 1)
    return starts[index - 1], [*starts, len(lines)][index]


def _let_stops_through(tree: ast.Module) -> None:
    """Puts `except Stop: raise` before the student's own handlers."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(STOP, ast.Load()), None, [ast.Raise()])
            handler = ast.fix_missing_locations(ast.copy_location(handler, node.handlers[0]))
            node.handlers.insert(0, handler)


def _make_imports_absolute(tree: ast.Module, path: str) -> None:
    """In the student's own project, the folder that was handed in may have been a package."""

    class Rewriter(ast.NodeTransformer):
        def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
            if node.level <= path.count("/"):
                return node
            module, names = node.module, node.names
            absolute = ast.ImportFrom(module, names, 0) if module else ast.Import(names)
            return ast.copy_location(absolute, node)

    Rewriter().visit(tree)


def _parse(source: str, path: str, python: tuple[int, int]) -> ast.Module:
    if "\0" in source:
        line = source.count("\n", 0, source.index("\0")) + 1
        raise SyntaxError("the file is not plain text; save it as UTF-8", (path, line, 1, ""))
    try:
        tree = ast.parse(source, path, feature_version=python)
    except SyntaxError as error:
        ast.parse(source, path)  # raises if no Python accepts it
        raise _too_new(error.msg, path, error.lineno or 1, python) from None
    if python < (3, 12) <= sys.version_info and re.search("(?i)\\br?fr?[\"']", source):
        for line, text in _f_strings(tree, source):
            if _needs_python_3_12(text):
                what = "this f-string has its own quote, a backslash or a line break inside { }"
                raise _too_new(what, path, line, python)
    return tree


def _too_new(what: str, path: str, line: int, python: tuple[int, int]) -> SyntaxError:
    message = f"this course is graded on Python {python[0]}.{python[1]}: {what}"
    return SyntaxError(message, (path, line, 1, ""))


def _f_strings(tree: ast.Module, source: str) -> Iterator[tuple[int, str]]:
    """The outermost ones, with their lines. Tokenising a whole file is slow if a line is long."""
    lines, inner = source.encode().split(b"\n"), set[ast.AST]()
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr) and node not in inner:
            inner.update(ast.walk(node))
            *before, last = lines[node.lineno - 1 : node.end_lineno]
            text = b"\n".join([*before, last[: node.end_col_offset]])[node.col_offset :]
            yield node.lineno, f"({text.decode()})"


def _needs_python_3_12(source: str) -> bool:
    """`feature_version` lets the new f-strings through."""
    quotes: list[str] = []  # of the f-strings that are open
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind, text = tokenize.tok_name[token.type], token.string
        is_literal_part = kind in ("FSTRING_MIDDLE", "FSTRING_END")
        for quote in quotes[:-1] if is_literal_part else quotes:
            if quote in text or "\\" in text or kind == "COMMENT":
                return True
            if kind == "NL" and len(quote) == 1:
                return True
        if kind == "FSTRING_START":
            quotes.append(text.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()
    return False
