"""Signatures of a submission's code. Two submissions that share one have the same code.

A graded function is spelt out with every function, class and constant that it reaches. Each
name becomes a number, in order of first use. So renaming changes nothing, but swapping two
names in one place does.
"""

import builtins
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.cache import digest

from .idle import without_idle
from .names import WHOLE_PROGRAM, Scope, bound, definitions, imports, scoped
from .statements import is_name, is_string, neighbouring, read_statements

# Sizes, in tokens that are not the template's. Strangers do write one textbook search alike, so
# one counts only together with a second, or when it is all that both students wrote.
TRIVIAL = 100
ONE_SEARCH = 250

_BUILTINS = set(dir(builtins))
_STANDARD_METHODS = {name for kind in (list, dict, set, str, deque) for name in dir(kind)}

Signatures = dict[str, tuple[str, ...]]  # each with the graded functions that it covers


class _Code(NamedTuple):
    digest: str
    sizes: dict[str, int]  # of each top-level name that it reaches


def signatures(files: Mapping[str, str], functions: Sequence[str], template: str) -> Signatures:
    """Where several files define a name, the last one counts."""
    program = _Program(files, functions, _lines_of(template))
    codes = {function: program.code_of(function) for function in program.graded}

    def size(part: Sequence[str]) -> int:
        reached = {name: n for function in part for name, n in codes[function].sizes.items()}
        return sum(reached.values())

    def signature(label: str, part: Sequence[str]) -> str:
        return digest([label, *(codes[function].digest for function in part)])[:16]

    work = tuple(function for function in codes if size([function]) > TRIVIAL)
    parts = [*combinations(work, 1), *combinations(work, 2)]
    found = {signature("part", part): part for part in parts if size(part) > ONE_SEARCH}
    return found | ({signature("all", work): work} if work else {})


@lru_cache(maxsize=1)
def _lines_of(template: str) -> set[tuple[str, ...]]:
    return {tuple(each.tokens) for top in read_statements(template) for each in top.walk()}


class _Program:
    def __init__(
        self, files: Mapping[str, str], functions: Sequence[str], given: set[tuple[str, ...]]
    ) -> None:
        module = [each for text in files.values() for each in read_statements(text)]
        lines = [each.tokens for top in module for each in top.walk()]
        self._given = given
        self._imported = dict(pair for tokens in lines for pair in imports(tokens))
        self._modules = {name for t in lines if t[0] == "import" for name, _ in imports(t)}
        self._modules |= {PurePosixPath(path).stem for path in files} & self._imported.keys()
        names = [part for function in functions for part in function.split(".")]
        defined = {name for tokens in lines for name in bound(tokens[:2])} | {*self._imported}
        is_program = defined.isdisjoint(names)
        self._definitions = definitions(without_idle(module, names, is_output_graded=is_program))
        self.graded = [WHOLE_PROGRAM] if is_program else list(filter(self._holder, functions))

    def code_of(self, function: str) -> _Code:
        reached = [self._holder(function)]
        numbers = {reached[0]: 0}
        words, sizes, seen = [function], Counter[str](), set[int]()
        for name in reached:  # which grows as more are met
            for statement in self._definitions[name]:
                if id(statement) in seen:  # it sets several names
                    continue
                seen.add(id(statement))
                for depth, tokens, scope in scoped(statement):
                    sizes[name] += 0 if tuple(tokens) in self._given else len(tokens)
                    words += [f"\n{depth}", *self._spelt(tokens, scope, numbers, reached)]
        return _Code(digest([" ".join(words)]), sizes)

    def _holder(self, function: str) -> str:
        """The top-level name under which a graded function is found: its own, or its class's."""
        name = function.partition(".")[0]
        if (original := self._imported.get(name, name)) in self._definitions:
            return original
        for holder, statements in self._definitions.items():
            methods = (m for each in statements if each.tokens[0] == "class" for m in each.body)
            if any(method.tokens[:2] == ["def", name] for method in methods):
                return holder
        return ""

    def _spelt(
        self, tokens: list[str], scope: Scope, numbers: dict[str, int], reached: list[str]
    ) -> Iterator[str]:
        """`numbers` is for all but local names. Each top-level name met is added to `reached`."""

        def numbered(key: str) -> str:
            return f"${numbers.setdefault(key, len(numbers))}"

        for before, token, after in neighbouring(self._unqualified(tokens, scope)):
            name = self._imported.get(token, token)
            if is_string(token):
                text = token.strip("'\"")  # one character may be a maze's symbol
                yield f"'{text}" if len(text) < 2 else numbered(f"'{text}")
            elif not is_name(token):
                yield token
            elif before != "." and token in scope.names:
                yield f"%{scope.numbers.setdefault(token, len(scope.numbers))}"
            elif before != "." and name in self._definitions:
                if name not in numbers:
                    reached.append(name)
                yield numbered(name)
            elif before in (".", "def"):
                is_standard = after == "(" and token in _STANDARD_METHODS
                yield token if is_standard else numbered(f".{token}")
            else:
                is_standard = token in _BUILTINS or token in self._imported
                yield name if is_standard else numbered(f".{token}")

    def _unqualified(self, tokens: list[str], scope: Scope) -> list[str]:
        """`collections.deque` is `deque`, however it was imported."""
        kept: list[str] = []
        for before, token, after in neighbouring(tokens):
            if token == "." and before in self._modules and before not in scope.names:
                kept.pop()
                self._imported.setdefault(after, after)
            else:
                kept.append(token)
        return kept
