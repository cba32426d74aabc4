"""Python source as a tree of statements, without comments, layout, annotations or spare brackets.

Python's own parser will not do: hostile source can exhaust it, and one typo would hide a copy.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from keyword import iskeyword

from msgspec import Struct

MOST_TOKENS = 50_000  # of one file; a solver has about a thousand
MOST_NESTING = 40

_TOKEN = re.compile(
    r"""\n[ \t]* | \#[^\n]* | \\\n
      | [rRbBuUfF]{0,2} (?: \"\"\" (?: \\. | (?!\"\"\"). )*+ (?:\"\"\")?
                          | '''    (?: \\. | (?!''').    )*+ (?:''')?
                          | " (?: \\. | [^"\n] )*+ "?
                          | ' (?: \\. | [^'\n] )*+ '? )
      | \.?\w+ | -> | (?: \*\* | // | << | >> | [-+*/%&|^<>=!:] ) =? | \S""",
    re.S | re.X,
)
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_COMPOUND = re.compile("def|class|if|elif|else|for|while|try|except|finally|with")
_BEFORE_A_WHOLE_VALUE = {"", "=", "if", "elif", "while", "for", "in", "return", "yield"}
_AFTER_A_WHOLE_VALUE = {"", "=", "in"}
_STANDARD_METHODS = {f".{name}" for kind in (list, dict, set, str, deque) for name in dir(kind)}

Tokens = tuple[str, ...]  # an attribute is one token, ".row"; a standard method is ".pop()"


class Statement(Struct, frozen=True):
    tokens: Tokens
    sets: frozenset[str]  # the names to which it gives a value
    body: list["Statement"]

    def walk(self) -> list["Statement"]:
        found = [self]
        for statement in found:  # which grows
            found += statement.body
        return found


def read_statements(source: str) -> list[Statement]:
    module: list[Statement] = []
    bodies = [(-1.0, module)]
    for indent, raw in _lines(source):
        tokens, sets = _understood(tuple(raw))
        if tokens:
            while bodies[-1][0] >= indent:
                bodies.pop()
            statement = Statement(tokens, sets, [])
            bodies[-1][1].append(statement)
            if len(bodies) < MOST_NESTING:
                bodies.append((indent, statement.body))
    return module


def neighbouring(tokens: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each token, between the one before it and the one after."""
    return zip(("", *tokens), tokens, (*tokens[1:], ""))


def is_name(token: str) -> bool:
    return token.isidentifier() and not iskeyword(token)


def is_string(token: str) -> bool:
    return token[-1] in "'\""


def _lines(source: str) -> Iterator[tuple[float, list[str]]]:
    """The indent and tokens of each statement, however many lines it spans or shares."""
    indent, depth = 0.0, 0
    tokens: list[str] = []
    for token in _TOKEN.findall(source)[:MOST_TOKENS]:
        if token[0] not in "\n;:#\\":
            depth += _DEPTH.get(token, 0)
            if depth > 0 and token in ("def", "class"):  # a bracket above was never closed
                yield indent, tokens
                indent, depth, tokens = 0, 0, []
            tokens.append(token)
        elif token[0] == "\n" and depth <= 0:
            yield indent, tokens
            indent, depth, tokens = len(token[1:].expandtabs()), 0, []
        elif token == ";" or (token == ":" and not depth and _is_compound(tokens)):
            yield indent, tokens
            indent, tokens = indent + (0.5 if token == ":" else 0), []
        elif token[0] == ":":
            tokens.append(token)
    yield indent, tokens


def _is_compound(tokens: list[str]) -> bool:
    return bool(tokens and _COMPOUND.fullmatch(tokens[0]))


@lru_cache(2_000)  # classmates write many a line alike
def _understood(raw: Tokens) -> tuple[Tokens, frozenset[str]]:
    tokens = tuple(
        f"{token}()" if after == "(" and token in _STANDARD_METHODS else token
        for _, token, after in neighbouring(_without_spare_brackets(_without_annotations(raw)))
    )
    return tokens, frozenset(filter(is_name, _targets(tokens)))


def _without_annotations(tokens: Tokens) -> Sequence[str]:
    if "lambda" in tokens or not (":" in tokens or "->" in tokens):
        return tokens
    level = 1 if tokens[0] == "def" else 0  # where a colon starts an annotation
    kept, depth, is_annotation = [], 0, False
    for token in tokens:
        if token == "->":
            break
        if depth == level and token in (":", "=", ",", ")"):
            is_annotation = token == ":"
        depth += _DEPTH.get(token, 0)
        if not is_annotation:
            kept.append(token)
    return kept


def _without_spare_brackets(tokens: Sequence[str]) -> list[str]:
    """`return (row, col,)` is `return row, col`."""
    spare, opened = set(), []
    for index, (before, token, after) in enumerate(neighbouring(tokens)):
        if token == "(":
            opened.append((index, before))
        elif token == ")" and opened:
            start, before_start = opened.pop()
            if before_start in _BEFORE_A_WHOLE_VALUE and after in _AFTER_A_WHOLE_VALUE:
                spare |= {start, index}
        elif token == "," and after in (")", "]", "}"):
            spare.add(index)
    return [token for index, token in enumerate(tokens) if index not in spare]


def _targets(tokens: Tokens) -> Iterator[str]:
    """The tokens that stand where a name is given a value."""
    assigned: list[str] = []  # if an equals sign follows
    brackets, subscripts, is_listing = 0, 0, False
    for before, token, after in neighbouring(tokens):
        brackets += _DEPTH.get(token, 0)
        subscripts += (token == "[") - (token == "]")
        is_listing = token in ("for", "lambda") or (is_listing and token not in ("in", ":", "="))
        is_parameter = tokens[0] == "def" and before in ("(", ",", "*", "**")
        if is_listing or is_parameter or before in ("def", "class", "as") or after == ":=":
            yield token
        elif token == "=" and not brackets:
            yield from assigned
            assigned = []
        elif not subscripts and not after.startswith((".", "[")):
            assigned.append(token)
