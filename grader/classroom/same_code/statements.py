"""Python source as a tree of tokens, without comments, layout, annotations or spare brackets.

Hostile source can exhaust Python's own parser, so this reads tokens in a single pass.
"""

import re
from collections.abc import Iterator
from itertools import islice
from keyword import iskeyword
from typing import NamedTuple

MOST_TOKENS = 100_000  # of one file; a solver has about a thousand
MOST_NESTING = 40
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")

_TOKEN = re.compile(
    r"""\n[ \t]*
      | \#[^\n]* | \\\n
      | [rRbBuUfF]{0,2} (?: (\"\"\"|''') (?: \\. | (?!\1). )*+ \1?
                          | (["']) (?: \\. | (?!\2)[^\n] )*+ \2? )
      | \w+ | -> | (?: \*\* | // | << | >> | [-+*/%&|^<>=!:] ) =? | \S""",
    re.S | re.X,
)
_COMPOUND = {
    "def",
    "class",
    "if",
    "elif",
    "else",
    "for",
    "while",
    "try",
    "except",
    "finally",
    "with",
}
_BEFORE_A_WHOLE_VALUE = {"", "=", "if", "elif", "while", "for", "in", "return", "yield"}
_AFTER_A_WHOLE_VALUE = {"", "=", "in"}


class Statement(NamedTuple):
    tokens: list[str]
    body: list["Statement"]

    def walk(self) -> Iterator["Statement"]:
        yield self
        for statement in self.body:
            yield from statement.walk()


def read_statements(source: str) -> list[Statement]:
    module = Statement([], [])
    parents = [(-1.0, module)]
    for indent, tokens in _lines(source):
        if tokens := _without_spare_brackets(_without_annotations(tokens)):
            while parents[-1][0] >= indent:
                parents.pop()
            statement = Statement(tokens, [])
            parents[-1][1].body.append(statement)
            if len(parents) < MOST_NESTING:
                parents.append((indent, statement))
    return module.body


def neighbouring(tokens: list[str]) -> Iterator[tuple[str, str, str]]:
    """Each token, between the one before it and the one after."""
    return zip(["", *tokens], tokens, [*tokens[1:], ""])


def is_name(token: str) -> bool:
    return token.isidentifier() and not iskeyword(token)


def is_string(token: str) -> bool:
    return token.endswith(("'", '"'))


def _lines(source: str) -> Iterator[tuple[float, list[str]]]:
    """The indent and tokens of each statement, however many lines it spans or shares."""
    indent, depth = 0.0, 0
    tokens: list[str] = []
    for match in islice(_TOKEN.finditer(source), MOST_TOKENS):
        token = match[0]
        if token[0] == "\n":
            # A bracket that is never closed must not swallow the functions after it.
            if depth <= 0 or source.startswith(("\ndef ", "\nclass "), match.start()):
                yield indent, tokens
                indent, depth, tokens = len(token[1:].expandtabs()), 0, []
        elif token == ";" or (token == ":" and not depth and tokens and tokens[0] in _COMPOUND):
            yield indent, tokens
            indent, tokens = indent + (0.5 if token == ":" else 0), []
        elif token[0] not in "#\\":
            depth += (token in OPENING) - (token in CLOSING)
            tokens.append(token)
    yield indent, tokens


def _without_annotations(tokens: list[str]) -> list[str]:
    if "lambda" in tokens or not (":" in tokens or "->" in tokens):
        return tokens
    level = 1 if tokens[0] == "def" else 0  # where a colon starts an annotation
    kept, depth, is_annotation = [], 0, False
    for token in tokens:
        if token == "->":
            break
        if depth == level and token in (":", "=", ",", ")"):
            is_annotation = token == ":"
        depth += (token in OPENING) - (token in CLOSING)
        if not is_annotation:
            kept.append(token)
    return kept


def _without_spare_brackets(tokens: list[str]) -> list[str]:
    """`return (row, col,)` is `return row, col`."""
    spare, opened = set(), []
    for index, (before, token, after) in enumerate(neighbouring(tokens)):
        if token == "(":
            opened.append((index, before))
        elif token == ")" and opened:
            start, before_start = opened.pop()
            if before_start in _BEFORE_A_WHOLE_VALUE and after in _AFTER_A_WHOLE_VALUE:
                spare |= {start, index}
        elif token == "," and after in CLOSING:
            spare.add(index)
    return [token for index, token in enumerate(tokens) if index not in spare]
