"""Takes out statements that cannot affect an answer, since adding them is the easiest disguise."""

import builtins
from collections import Counter
from collections.abc import Collection

from .names import scoped
from .statements import Statement, is_name, is_string, neighbouring

_HARMLESS_CALLS = {*dir(builtins), "format", "join"} - {"next", "exec", "eval", "setattr", "input"}
_NOTHING = [text.split() for text in ("if False", "if 0", "while False", "assert True", ". . .")]


def without_idle(
    module: list[Statement], graded: Collection[str], *, is_output_graded: bool
) -> list[Statement]:
    def prune(body: list[Statement], reads: Counter[str], is_in_function: bool) -> list[Statement]:
        kept = []
        for statement, following in zip(body, [*body[1:], Statement([""], [])]):
            first = statement.tokens[0]
            is_outermost = first == "def" and not is_in_function
            inner = _reads([statement], of_locals=True) if is_outermost else reads
            if first == "class" and any(name in graded for name in statement.tokens[1:2]):
                reads.update(name for method in statement.body for name in method.tokens[1:2])
            pruned = Statement(
                statement.tokens, prune(statement.body, inner, is_in_function or first == "def")
            )
            is_output = is_output_graded and first == "print"
            if is_output or following.tokens[0] in ("elif", "else") or not _is_idle(pruned, reads):
                kept.append(pruned)
        return kept

    return prune(module, _reads(module, of_locals=False) + Counter(graded), False)


def _reads(body: list[Statement], *, of_locals: bool) -> Counter[str]:
    """How often each name is used, other than to define it or give it a value."""
    reads = Counter[str]()
    for statement in body:
        for _, tokens, scope in scoped(statement):
            is_setting = tokens[0] == "def" or tokens[1:2] in (["="], ["+="])
            for before, token, _ in neighbouring(tokens[2:] if is_setting else tokens):
                reads[token] += of_locals or before == "." or token not in scope.names
    return reads


def _is_idle(statement: Statement, reads: Counter[str]) -> bool:
    tokens = statement.tokens
    first, second = [*tokens, ""][:2]
    if first == "def":
        return not reads[second] and not second.startswith("__")
    if first in ("pass", "import", "from") or tokens in _NOTHING:
        return True
    is_unused = is_name(first) and second in ("=", "+=") and not reads[first]
    is_idle = (
        (is_unused and tokens.count("=") <= 1)
        or (first, second) == ("print", "(")
        or (first in ("if", "else") and not statement.body)
        or all(map(is_string, tokens))
    )
    return is_idle and _has_no_effect(tokens)


def _has_no_effect(tokens: list[str]) -> bool:
    calls = {token for _, token, after in neighbouring(tokens) if after == "(" and is_name(token)}
    return calls <= _HARMLESS_CALLS and ":=" not in tokens
