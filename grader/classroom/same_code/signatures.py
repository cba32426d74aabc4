"""Signatures of a submission's code. Two submissions that share one have the same code.

A graded function is spelt out with every function, class and constant that it reaches. Each
name becomes a number, in order of first use. So renaming changes nothing, but swapping two
names in one place does.
"""

import builtins
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import PurePosixPath

from grader.cache import digest

from .idle import local_names, without_idle
from .statements import Statement, Tokens, is_name, is_string, neighbouring, read_statements

# Sizes, in tokens that are not the template's. Strangers do write one textbook search alike, so
# one counts only together with a second, or when it is all that both students wrote.
TRIVIAL = 100
ONE_SEARCH = 250
MOST_CHARACTERS = 100_000  # beyond which helpers are left out, so that no submission is slow
WHOLE_PROGRAM = "the whole program"
_BUILTINS = set(dir(builtins))

Signatures = dict[str, tuple[str, ...]]  # each with the graded functions that it covers


def signatures(files: Mapping[str, str], functions: Sequence[str], template: str) -> Signatures:
    """The solver is the last of the files."""
    if sum(map(len, files.values())) > MOST_CHARACTERS:
        files = dict([*files.items()][-1:])
    program = _Program(files, functions)
    codes, sizes, given = {}, {}, _lines_of(template)
    for function in program.graded:
        codes[function], reached = program.spelt(function)
        sizes[function] = {id(each): _size(each, given) for each in reached}

    def size(part: Sequence[str]) -> int:
        return sum({key: n for function in part for key, n in sizes[function].items()}.values())

    def signature(label: str, part: Sequence[str]) -> str:
        return digest([label, *(codes[function] for function in part)])[:16]

    work = tuple(function for function in codes if size([function]) > TRIVIAL)
    parts = [*combinations(work, 1), *combinations(work, 2)]
    found = {signature("part", part): part for part in parts if size(part) > ONE_SEARCH}
    return found | ({signature("all", work): work} if work else {})


@lru_cache(maxsize=1)
def _lines_of(template: str) -> set[Tokens]:
    return {each.tokens for top in read_statements(template) for each in top.walk()}


def _size(statement: Statement, given: set[Tokens]) -> int:
    return sum(len(each.tokens) for each in statement.walk() if each.tokens not in given)


class _Program:
    def __init__(self, files: Mapping[str, str], functions: Sequence[str]) -> None:
        module = [each for text in files.values() for each in read_statements(text)]
        statements = [each for top in module for each in top.walk()]
        imports = [each.tokens for each in statements if each.tokens[0] in ("import", "from")]
        self._imported = dict(pair for tokens in imports for pair in _imported(tokens))
        self._modules = {name for t in imports if t[0] == "import" for name, _ in _imported(t)}
        self._modules |= {PurePosixPath(path).stem for path in files} & self._imported.keys()
        names = {part for function in functions for part in function.split(".")}
        is_program = names.isdisjoint(self._imported) and not any(
            each.sets & names for each in statements
        )
        self._definitions = _definitions(without_idle(module, names, is_output_graded=is_program))
        self.graded = [WHOLE_PROGRAM] if is_program else list(filter(self._holder, functions))

    def spelt(self, function: str) -> tuple[str, list[Statement]]:
        """The function without its names, and the top-level statements that it reaches."""
        holder = self._holder(function)
        numbers, reached, words = {holder: 0}, list(self._definitions[holder]), [function]

        def shared_word(token: str) -> str:
            name = self._imported.get(token, token)
            if is_string(token):
                name = "'" + token.strip("'\"")
                if len(name) <= 2:  # one character may be a maze's symbol
                    return name
            elif name in self._definitions:
                reached.extend(() if name in numbers else self._definitions[name])
            elif token in _BUILTINS or token in self._imported or not is_name(token.lstrip(".")):
                return name
            else:  # an attribute, a method or a keyword argument
                name = f".{token.lstrip('.')}"
            return f"${numbers.setdefault(name, len(numbers))}"

        seen: dict[int, Statement] = {}
        for statement in reached:  # which grows as more names are met
            if id(statement) not in seen:  # it may set several names
                seen[id(statement)] = statement
                for names, tokens in self._scopes(statement, 0):
                    distinct = dict.fromkeys(tokens)
                    spelling = {each: shared_word(each) for each in distinct if each not in names}
                    own = filter(names.__contains__, distinct)
                    spelling |= {name: f"%{place}" for place, name in enumerate(own)}
                    words += map(spelling.__getitem__, tokens)
        return " ".join(words), list(seen.values())

    def _holder(self, function: str) -> str:
        """The top-level name under which a graded function is found: its own, or its class's."""
        name = function.partition(".")[0]
        if (original := self._imported.get(name, name)) in self._definitions:
            return original
        for holder, statements in self._definitions.items():
            methods = (m for each in statements if each.tokens[0] == "class" for m in each.body)
            if any(method.tokens[:2] == ("def", name) for method in methods):
                return holder
        return ""

    def _scopes(self, statement: Statement, depth: int) -> Iterator[tuple[set[str], list[str]]]:
        """The statement's tokens, a function at a time, with the names that are local there."""
        if statement.tokens[0] == "def":
            names = local_names(statement)
            yield names, self._unqualified(_flat(statement, depth), names)
        else:
            yield set(), self._unqualified([f"\n{depth}", *statement.tokens], set())
            for each in statement.body:
                yield from self._scopes(each, depth + 1)

    def _unqualified(self, tokens: list[str], local: set[str]) -> list[str]:
        """`collections.deque` is `deque`, however it was imported."""
        if (modules := self._modules - local).isdisjoint(tokens):
            return tokens
        kept: list[str] = []
        for before, token, _ in neighbouring(tokens):
            if token[0] == "." and before in modules:
                kept[-1] = name = token.strip(".()")
                self._imported.setdefault(name, name)
            else:
                kept.append(token)
        return list(filter(None, kept))


def _flat(statement: Statement, depth: int) -> list[str]:
    tokens = [f"\n{depth}", *statement.tokens]
    for each in statement.body:
        tokens += _flat(each, depth + 1)
    return tokens


def _imported(tokens: Tokens) -> Iterator[tuple[str, str]]:
    """Each name that an import gives a value, and its original name."""
    names = tokens[tokens.index("import") + 1 :] if "import" in tokens else ()
    for index, (before, token, _) in enumerate(neighbouring(names)):
        if is_name(token):
            yield token, names[index - 2] if before == "as" else token


def _definitions(module: list[Statement]) -> dict[str, list[Statement]]:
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
            for name in {name for each in statement.walk() for name in _changed(each)}:
                found[name].append(statement)
    return dict(found)


def _changed(statement: Statement) -> frozenset[str]:
    """`MOVES.pop()`, `MOVES[0] = ...` and `MOVES += ...` all change MOVES."""
    first, second = (*statement.tokens, "")[:2]
    return statement.sets | {first} if is_name(first) and second != "(" else statement.sets
