"""Parses a module as the course's oldest Python would, whichever Python this is."""

import ast
import io
import re
import sys
import tokenize
from collections.abc import Iterator

from .names import everything_in


def parse(source: str, path: str, python: tuple[int, int]) -> ast.Module:
    if "\0" in source:
        raise SyntaxError("the file is not plain text; save it as UTF-8", (path, 1, 1, ""))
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
    for node in everything_in(tree):
        if isinstance(node, ast.JoinedStr) and node not in inner:
            inner.update(everything_in(node))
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
