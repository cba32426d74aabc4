"""Where each name in a program gets its value: in a function, at the top level, or by import."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .statements import Statement, is_name, neighbouring

WHOLE_PROGRAM = "the whole program"


class Scope(NamedTuple):
    """The local names of one function, and of those nested in it."""

    names: set[str]
    numbers: dict[str, int]  # in order of first use


def scoped(
    statement: Statement, depth: int = 0, scope: Scope | None = None
) -> Iterator[tuple[int, list[str], Scope]]:
    """The tokens of the statement and of each one inside it."""
    if scope is None and statement.tokens[0] == "def":
        lines = [each.tokens for each in statement.walk()]
        names = {name for tokens in lines for name in bound(tokens)}
        names -= {name for tokens in lines if tokens[0] == "global" for name in tokens}
        scope = Scope(names - {*statement.tokens[1:2]}, {})
    yield depth, statement.tokens, scope or Scope(set(), {})
    for each in statement.body:
        yield from scoped(each, depth + 1, scope)


def definitions(module: list[Statement]) -> dict[str, list[Statement]]:
    """For each top-level name, the statements that set it or change it."""
    found: dict[str, list[Statement]] = defaultdict(list, {WHOLE_PROGRAM: []})
    for statement in module:
        first, *rest = statement.tokens
        if first in ("def", "class") and rest:
            if rest[0] not in rest[1:]:  # else it wraps the earlier one
                found[rest[0]].clear()
            found[rest[0]].append(statement)
            continue
        found[WHOLE_PROGRAM].append(statement)
        if "__name__" not in rest:
            for name in {name for each in statement.walk() for name in _changed(each.tokens)}:
                found[name].append(statement)
    return dict(found)


def imports(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Each name that the statement imports, and its original name."""
    if tokens[0] in ("import", "from") and "import" in tokens:
        names = tokens[tokens.index("import") + 1 :]
        for index, (before, token, _) in enumerate(neighbouring(names)):
            if is_name(token):
                yield token, names[index - 2] if before == "as" else token


def bound(tokens: list[str]) -> Iterator[str]:
    """The names to which the statement gives a value."""
    depth, targets_end = 0, 0
    for index, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        if token == "=" and not depth:
            targets_end = index
    subscripts, is_listing = 0, False
    for index, (before, token, after) in enumerate(neighbouring(tokens)):
        subscripts += (token == "[") - (token == "]")
        is_listing = token in ("for", "lambda") or (is_listing and token not in ("in", ":", "="))
        is_target = index < targets_end and not subscripts and after not in (".", "[")
        is_parameter = tokens[0] == "def" and before in ("(", ",", "*", "**")
        is_named = before in ("def", "class", "as") or after == ":="
        if (
            is_name(token)
            and before != "."
            and (is_target or is_listing or is_parameter or is_named)
        ):
            yield token


def _changed(tokens: list[str]) -> set[str]:
    """`MOVES.pop()`, `MOVES[0] = ...` and `MOVES += ...` all change MOVES."""
    is_change = is_name(tokens[0]) and tokens[1:2] != ["("]
    return {*bound(tokens), *([tokens[0]] if is_change else [])}
