"""Python source as coloured HTML. The colours are in base.html."""

import re
from functools import cache, lru_cache
from html import escape
from typing import Any

from markupsafe import Markup

from grader.text import printable

STYLES = {"Keyword": "k", "Word": "k", "String": "s", "Number": "n", "Comment": "c"}
STYLES |= {"Function": "f", "Class": "f", "Builtin": "b"}
# Pygments is slow, so it is given each distinct piece once: a class uses few different words.
PIECE = re.compile(
    r"""( \#[^\n]*
        | [rRbBuUfF]{0,2} (?: "{3}.*?(?:"{3}|\Z) | "(?:\\.|[^"\n])*+"?
                            | '{3}.*?(?:'{3}|\Z) | '(?:\\.|[^'\n])*+'? )
        | (?:def\ |class\ |\.)?\w+ )""",
    re.DOTALL | re.VERBOSE,
)
LONGEST_PIECE = 2000  # characters; Pygments takes quadratic time on some text


def coloured(text: str) -> list[Markup]:
    """One item for each line."""
    parts = PIECE.split(printable(text))
    parts[::2] = map(escape, parts[::2])
    parts[1::2] = (_colour(x) if len(x) <= LONGEST_PIECE else escape(x) for x in parts[1::2])
    return [Markup(line) for line in "".join(parts).split("\n")]


@lru_cache(10_000)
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
