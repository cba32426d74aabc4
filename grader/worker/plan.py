"""Splits a submission's modules into top-level steps, and decides which of them run."""

import __future__

import ast
from collections.abc import Collection, Iterator
from functools import cached_property

from . import names, syntax
from .demos import Demos
from .names import BUILTINS, DEFINITIONS, IMPORTS
from .protocol import BARE, PLAIN, STRICT
from .quiet import silence

DEMO = "demo code"
INPUT = "it waits for input"
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


class Step:
    """One top-level statement."""

    def __init__(self, path: str, statement: ast.stmt, is_dry_run: bool = False) -> None:
        self.path = path
        self.statement = statement
        self.place = f"{path}:{statement.lineno}:{statement.col_offset}"
        self.is_dry_run = is_dry_run  # a demo that also sets up: it runs until it calls a solver
        self.snapshot: tuple[str, bytes] | None = None  # a name and its slow-to-make value
        # Annotations are never evaluated: they may name a package that is not offered.
        flags = __future__.annotations.compiler_flag
        self.code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)


class Plan:
    def __init__(
        self,
        files: dict[str, str],
        graded: Collection[str],
        python: tuple[int, int],
        reading: str,
        quiet: bool,
    ) -> None:
        self.reading = reading
        self.other_readings: set[str] = set()  # under which the functions might answer differently
        self.graded = graded
        self.syntax_errors: dict[str, SyntaxError] = {}
        self.passed_over: list[tuple[str, ast.stmt, str]] = []  # path, statement, reason
        self.guarded: list[ast.stmt] = []  # under `if __name__ == "__main__":`
        self.statements: dict[str, list[ast.stmt]] = {}
        self.steps: dict[str, list[Step]] = {}
        for path, source in files.items():
            try:
                tree = syntax.parse(source, path, python)
            except SyntaxError as error:
                self.syntax_errors[path] = error
                continue
            self.statements[path] = list(self._flatten(tree.body))
        if quiet:
            silence([each for body in self.statements.values() for each in body])
        for path, statements in self.statements.items():
            try:
                self.steps[path] = list(self._choose_steps(path, statements))
            except SyntaxError as error:  # such as `return` outside a function
                self.syntax_errors[path] = error

    @cached_property
    def demos(self) -> Demos:
        """Worked out only when needed: a tidy module has nothing to analyse."""
        return Demos([each for body in self.statements.values() for each in body], self.graded)

    def _flatten(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        for statement in body:
            if isinstance(statement, ast.If) and ast.unparse(statement.test) in MAIN_GUARDS:
                self.guarded += statement.body
                yield from self._flatten(statement.orelse)
            elif isinstance(statement, IMPORTS) and len(statement.names) > 1:
                # `import sys, matplotlib` must still import sys.
                for alias in statement.names:
                    single = type(statement)(**{**vars(statement), "names": [alias]})
                    yield ast.copy_location(single, alias)
            else:
                yield statement

    def _choose_steps(self, path: str, statements: list[ast.stmt]) -> Iterator[Step]:
        for statement, doubter in zip(statements, self._doubts(statements)):
            reason = self._prune(path, statement)
            if doubter and not reason:
                self.other_readings.add(doubter)
                reason = DEMO if self.reading in (doubter, BARE) else ""
            if not reason:
                yield Step(path, statement)
            else:
                yield from self.pass_over(path, statement, reason)

    def pass_over(self, path: str, statement: ast.stmt, reason: str) -> list[Step]:
        """What is left of a demo: a dry run, if nothing else would set some needed name."""
        self.passed_over.append((path, statement, reason))
        return [Step(path, statement, True)] if self.demos.is_only_source(statement) else []

    def _doubts(self, statements: list[ast.stmt]) -> Iterator[str]:
        """For each statement, the least strict reading that would leave it out, if any."""
        last = max((i for i, s in enumerate(statements) if isinstance(s, DEFINITIONS)), default=0)
        bound: set[str] = set()
        for index, statement in enumerate(statements):
            usage = names.of_statement(statement)
            if usage.binds & BUILTINS:  # a demo's `len = 3` is no first value
                bound |= self.demos.called_builtins
            is_first = isinstance(statement, ASSIGNMENTS) and bool(usage.binds - bound)
            bound |= usage.binds
            is_plain = not may_call(statement) and (is_first or not usage.binds | usage.changes)
            if is_plain or not self.demos.is_doubtful(statement, is_first):
                yield ""
            elif index > last or self.demos.calls_search(statement):
                yield STRICT
            else:
                yield BARE

    def _prune(self, path: str, statement: ast.stmt) -> str:
        """Why the statement must not run, if so. A block that also sets up loses only its demos."""
        reason = self._objection(statement)
        is_block = isinstance(statement, ast.If | ast.Try | ast.With)
        if not (is_block and may_call(statement) and self.demos.matters(statement)):
            return reason
        if reason or self.demos.defines_graded(statement):
            for owner in [statement, *getattr(statement, "handlers", ())]:
                for field in ("body", "orelse", "finalbody"):
                    self._prune_block(path, getattr(owner, field, []))
        return self._objection(statement)

    def _prune_block(self, path: str, block: list[ast.stmt]) -> None:
        for index, statement in enumerate(block):
            if reason := self._prune(path, statement):
                self.passed_over.append((path, statement, reason))
                block[index] = ast.copy_location(ast.Pass(), statement)
                names.of_statement.cache_clear()

    def _objection(self, statement: ast.stmt) -> str:
        if not may_call(statement):
            return ""
        if self.demos.asks_for_input(statement):
            return INPUT
        if not self.demos.is_demo(statement):
            return ""
        if self.demos.touches_state(statement):
            self.other_readings.add(PLAIN)
        return "" if self.reading == PLAIN else DEMO


def may_call(statement: ast.stmt) -> bool:
    """False for what is plainly set-up, such as `visited = set()`."""
    if isinstance(statement, (*DEFINITIONS, *IMPORTS)):
        return False
    plain = {"set", "list", "dict", "deque", "range", "setrecursionlimit", "namedtuple"}
    return bool(names.of_statement(statement).calls - plain)
