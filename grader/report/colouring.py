"""Python source as coloured HTML. The colours are in base.html."""

import re
from functools import cache, lru_cache
from html import escape
from typing import Any

from markupsafe import Markup

from grader.text import printable

STYLES = {"Keyword": "k", "Word": "k", "String": "s", "Number": "n", "Comment": "c"}
STYLES |= {"Function": "f", "Class": "f", "Builtin": "b"}
# The indentation, and then one line, or all the lines that a triple-quoted string joins.
PIECE = re.compile(r"""([ \t]*)((?:"{3}.*?"{3}|'{3}.*?'{3}|[^\n])*)\n""", re.DOTALL)
LONGEST_PIECE = 2000  # characters; Pygments takes quadratic time on some text


def coloured(text: str) -> list[Markup]:
    """One item for each line."""
    pieces = (
        indent + (_colour(piece) if len(piece) <= LONGEST_PIECE else escape(piece))
        for indent, piece in PIECE.findall(printable(text) + "\n")
    )
    return [Markup(line) for piece in pieces for line in piece.split("\n")]


@lru_cache(10_000)  # Pygments is slow, and a class's solvers and their replays share many lines
def _colour(piece: str) -> str:
    parts = []
    for _, token, text in _lexer().get_tokens_unprocessed(piece + "\n"):
        style, lines = _style(token), escape(text, quote=False).split("\n")
        parts.append("\n".join(f'<i class="{style}">{x}</i>' if style and x else x for x in lines))
    return "".join(parts).removesuffix("\n")


@cache
def _style(token: tuple[str, ...]) -> str:
    return next((STYLES[part] for part in token if part in STYLES), "")


@cache
def _lexer() -> Any:
    from pygments.lexers.python import PythonLexer  # slow to import

    return PythonLexer()
