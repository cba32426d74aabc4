"""Takes out statements that cannot affect an answer, since adding them is the easiest disguise."""

import builtins
from collections.abc import Collection

from .statements import Statement, is_name, is_string, neighbouring

_HARMLESS_CALLS = {*dir(builtins)} - {"next", "exec", "eval", "setattr", "input"}
_HARMLESS_CALLS |= {".format()", ".join()"}
_NEVER_RUN = {("if", "False"), ("if", "0"), ("while", "False"), ("while", "0")}
_NOTHING = {("assert", "True"), (".", ".", "."), *_NEVER_RUN}
_MOST_PASSES = 4  # each drops the names that only the statements dropped before had used


def without_idle(
    module: list[Statement], graded: Collection[str], *, is_output_graded: bool
) -> list[Statement]:
    def pruned(body: list[Statement], used: set[str], is_in_function: bool) -> list[Statement]:
        kept: list[Statement] = []
        for statement in reversed(body):
            first, inside = statement.tokens[0], statement.body
            if first == "def" and not is_in_function:
                inside = settled(inside, is_in_function=True)
            elif first == "class" and any(name in graded for name in statement.sets):
                inside = pruned(inside, used.union(*(each.sets for each in inside)), False)
            elif inside:
                inside = pruned(inside, used, is_in_function)
            if inside is not statement.body:
                statement = Statement(statement.tokens, statement.sets, inside)
            has_else = kept and kept[-1].tokens[0] in ("elif", "else")
            if has_else or (is_output_graded and first == "print") or not _is_idle(statement, used):
                kept.append(statement)
        return kept[::-1]

    def settled(body: list[Statement], is_in_function: bool) -> list[Statement]:
        for _ in range(_MOST_PASSES):
            shorter = pruned(body, _used(body, is_in_function).union(graded), is_in_function)
            if shorter == body:
                break
            body = shorter
        return body

    return settled(module, is_in_function=False)


def local_names(function: Statement) -> set[str]:
    """Those of the functions nested in it too."""
    inside = function.walk()
    shared = [each.tokens for each in inside if each.tokens[0] == "global"]
    names = set[str]().union(*(each.sets for each in inside))
    return names.difference(function.tokens[1:2], *shared)


def _used(body: list[Statement], is_in_function: bool) -> set[str]:
    """The tokens that occur other than to be defined or given a value."""
    used = set[str]()
    for statement in body:
        is_function = statement.tokens[0] == "def" and not is_in_function
        tokens = statement.tokens
        is_setting = tokens[0] == "def" or tokens[1:2] in (("=",), ("+=",))
        found = set(tokens[2:] if is_setting else tokens)
        if statement.body:
            found |= _used(statement.body, is_in_function or is_function)
        used |= found - local_names(statement) if is_function else found
    return used


def _is_idle(statement: Statement, used: set[str]) -> bool:
    tokens = statement.tokens
    first, second = (*tokens, "")[:2]
    if first == "def":
        return _is_unused(second, used) and not second.startswith("__")
    if first in ("pass", "import", "from") or tokens in _NOTHING:
        return True
    is_unused = second in ("=", "+=") and is_name(first) and _is_unused(first, used)
    is_idle = (
        (is_unused and tokens.count("=") <= 1)
        or (first, second) == ("print", "(")
        or (first in ("if", "else") and not statement.body)
        or (len(tokens) == 3 and tokens[1:] == ("=", first))
        or (len(tokens) == 1 and first.isdigit())
        or all(map(is_string, tokens))
    )
    return is_idle and ":=" not in tokens and _calls(statement) <= _HARMLESS_CALLS


def _is_unused(name: str, used: set[str]) -> bool:
    return used.isdisjoint((name, f".{name}", f".{name}()"))


def _calls(statement: Statement) -> set[str]:
    called = (token for _, token, after in neighbouring(statement.tokens) if after == "(")
    return {token for token in called if is_name(token) or token[0] == "."}
