"""Splits a submission's modules into top-level steps, and decides which of them run."""

import __future__

import ast
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import repeat

from . import names, syntax
from .demos import Demos
from .names import DEFINITIONS, IMPORTS
from .protocol import PLAIN, STRICT
from .quiet import silence

DEMO = "demo code"
INPUT = "it waits for input"
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


class Step:
    """One top-level statement."""

    def __init__(self, path: str, statement: ast.stmt) -> None:
        self.path = path
        self.statement = statement
        self.place = f"{path}:{statement.lineno}:{statement.col_offset}"
        self.is_dry_run = False  # a demo that also sets up: it runs until it calls a solver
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
            if quiet:
                silence(tree)
            self.statements[path] = list(self._flatten(tree.body))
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
        for statement, is_doubtful in zip(statements, self._doubts(statements)):
            reason = self._prune(path, statement)
            if is_doubtful and not reason and self.demos.touches_state(statement):
                self.other_readings.add(STRICT)
                reason = DEMO if self.reading == STRICT else ""
            if not reason:
                yield Step(path, statement)
                continue
            self.passed_over.append((path, statement, reason))
            if reason == DEMO and self.demos.is_only_source(statement):
                step = Step(path, statement)
                step.is_dry_run = True
                yield step

    def _doubts(self, statements: list[ast.stmt]) -> Iterator[bool]:
        """For each statement: is it where a demo would be, and not the first to set a name?"""
        last = max(
            (i for i, each in enumerate(statements) if isinstance(each, DEFINITIONS)), default=0
        )
        if last == len(statements) - 1:
            yield from repeat(False)
        bound: set[str] = set()
        for index, statement in enumerate(statements):
            binds = names.of_statement(statement).binds
            is_new = isinstance(statement, ast.Assign | ast.AnnAssign) and not binds <= bound
            is_set_up = (
                is_new or isinstance(statement, IMPORTS) or not binds.isdisjoint(self.graded)
            )
            yield index > last and not is_set_up
            bound |= binds

    def _prune(self, path: str, statement: ast.stmt) -> str:
        """Why the statement must not run, if so. A block that also sets up loses only its demos."""
        reason = self._objection(statement)
        is_block = isinstance(statement, ast.If | ast.Try | ast.With)
        if not (is_block and _may_call(statement) and self.demos.matters(statement)):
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
        if not _may_call(statement):
            return ""
        if self.demos.asks_for_input(statement):
            return INPUT
        if not self.demos.is_demo(statement):
            return ""
        if self.demos.touches_state(statement):
            self.other_readings.add(PLAIN)
        return "" if self.reading == PLAIN else DEMO


def _may_call(statement: ast.stmt) -> bool:
    """False for what is plainly set-up, such as `visited = set()`."""
    if isinstance(statement, (*DEFINITIONS, *IMPORTS)):
        return False
    plain = {"set", "list", "dict", "deque", "range", "setrecursionlimit", "namedtuple"}
    return bool(names.of_statement(statement).calls - plain)
