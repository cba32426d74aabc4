"""Tells a submission's demo code from the set-up that its functions need.

A demo must not run: it would leave cells in a global `visited` set, and a right search would fail.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from . import names
from .names import BUILTINS, DEFINITIONS, FUNCTIONS, IMPORTS, Usage


class Demos:
    def __init__(self, statements: list[ast.stmt], graded: Collection[str]) -> None:
        self.statements = statements
        self.graded = set(graded)
        self.bodies: dict[str, list[Usage]] = defaultdict(list)  # what calling a name runs
        self.modules: set[str] = set()
        searching: set[str] = set()
        for statement in statements:
            searching.update(self._learn(statement))
        self.needed = self._find_needed()
        # Never set-up, unlike a constant that is merely named `dir` or `max`.
        self.called_builtins = self._reach(self.graded, lambda body: body.calls) & BUILTINS
        # Helpers that the graded functions search with, as opposed to a bare `reset()`.
        self.searches = (self.needed & searching) | self.graded
        self.stateful = {
            name
            for name in self.searches
            if any(self._written(body) & self.needed for body in self.bodies.get(name, ()))
        }

    def is_demo(self, statement: ast.stmt) -> bool:
        if isinstance(statement, (*DEFINITIONS, *IMPORTS)):
            return False
        usage = names.of_statement(statement)
        if self.defines_graded(statement):
            return bool(usage.calls & self.graded)  # as in `bfs_steps = bfs_steps(maze, start)`
        if self._called(usage) & (self.graded | self.stateful):
            return True
        mentioned = self._reach(
            self._mentions(Usage(names.everything_in(statement))), self._mentions
        )
        return bool(mentioned & self.searches) and not self.matters(statement)

    def defines_graded(self, statement: ast.stmt) -> bool:
        return bool(names.of_statement(statement).binds & self.graded)

    def matters(self, statement: ast.stmt) -> bool:
        """Whether it may set up something that the graded functions use."""
        usage = names.of_statement(statement)
        set_up = self._called(usage) - self.searches
        written = self._written(usage).union(*map(self._written, self._bodies_of(set_up)))
        if set_up & self.bodies.keys():
            written |= usage.passes - self.bodies.keys()
        return bool(written & self.needed)

    def calls_search(self, statement: ast.stmt) -> bool:
        """One that the graded functions call, and not merely one that their set-up does."""
        used = self._reach(self.graded, self._mentions)
        return bool(self._called(names.of_statement(statement)) & self.searches & used)

    def is_doubtful(self, statement: ast.stmt, is_first_assignment: bool) -> bool:
        """Whether it is taken for set-up, but could be a demo that leaves state behind."""
        usage = names.of_statement(statement)
        parts = names.everything_in(statement)
        defines = any(isinstance(part, (*DEFINITIONS, *IMPORTS)) for part in parts)
        is_needed = usage.binds & (self.needed if is_first_assignment else self.graded)
        return not defines and not is_needed and self.touches_state(statement)

    def touches_state(self, statement: ast.stmt) -> bool:
        """Whether running it or not could make any difference to the graded functions."""
        called = self._called(usage := names.of_statement(statement))
        usages = [usage, *self._bodies_of(called)]
        touched = {name for each in usages for name in self._written(each) | each.passes}
        variables = self.needed - self.bodies.keys() - self.modules
        uses_methods = any(each.attributes & self.bodies.keys() for each in usages)
        return uses_methods or bool(
            touched & variables or called & self.stateful or usage.binds & self.needed
        )

    def asks_for_input(self, statement: ast.stmt) -> bool:
        """A lone `try` may have a fallback for when no input comes, so that one is left to run."""
        if isinstance(statement, (ast.Try, *DEFINITIONS)):
            return False
        return bool(self._called(names.of_statement(statement)) & {"input", "raw_input"})

    def is_only_source(self, demo: ast.stmt) -> bool:
        """Whether nothing but this demo gives some needed global its value."""
        if not self.bound_by(demo) & self.needed:
            return False
        kept = (
            s
            for s in self.statements
            if not (s is demo or self.is_demo(s) or self.asks_for_input(s))
        )
        others = [self.bound_by(each) for each in kept]
        others += [body.binds for body in self._bodies_of(self.needed)]
        return bool((self.bound_by(demo) & self.needed).difference(*others, self.called_builtins))

    def bound_by(self, statement: ast.stmt) -> set[str]:
        usage = names.of_statement(statement)
        return usage.binds.union(*(body.binds for body in self._bodies_of(self._called(usage))))

    def _learn(self, node: ast.AST) -> Iterable[str]:
        """Records what is defined or imported; yields the names that could be searches."""
        if isinstance(node, FUNCTIONS):
            self.bodies[node.name].append(names.of_function(node))
            if node.args.args or any(
                isinstance(each, ast.While) for each in names.everything_in(node)
            ):
                yield node.name
            return
        if isinstance(node, ast.Import):
            self.modules |= names.of_statement(node).binds
        if isinstance(node, ast.ClassDef):
            yield node.name
            for method in node.body:
                if isinstance(method, FUNCTIONS) and method.name.startswith("__"):
                    self.bodies[node.name].append(names.of_function(method))
        if isinstance(node, ast.ImportFrom):  # `from helper import walk as dfs_path`
            for alias in node.names:
                if alias.asname:
                    self.bodies[alias.asname].append(
                        names.of_statement(ast.Call(ast.Name(alias.name, ast.Load()), [], []))
                    )
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from self._learn(child)

    def _find_needed(self) -> set[str]:
        """The global names that the graded functions use, and those that they are made from."""
        needed = self._reach(self.graded, self._mentions)
        recipes = [
            (self._written(usage), self._mentions(Usage(names.everything_in(statement))))
            for statement in self.statements
            if not isinstance(statement, FUNCTIONS)
            and not self._called(usage := names.of_statement(statement)) & self.graded
        ]
        while more := {name for made, used in recipes if made & needed for name in used} - needed:
            needed |= self._reach(more, self._mentions)
        return needed

    def _written(self, usage: Usage) -> set[str]:
        return usage.binds | (usage.changes - self.modules)

    def _mentions(self, usage: Usage) -> set[str]:
        through_module = usage.reads & self.modules
        return usage.reads | {a for a in usage.attributes if through_module or a in self.bodies}

    def _called(self, usage: Usage) -> set[str]:
        return self._reach(usage.calls, lambda body: body.calls)

    def _bodies_of(self, functions: Iterable[str]) -> list[Usage]:
        return [body for name in functions for body in self.bodies.get(name, ())]

    def _reach(self, start: set[str], step: Callable[[Usage], set[str]]) -> set[str]:
        reached, frontier = set(start), start
        while frontier:
            frontier = set().union(*map(step, self._bodies_of(frontier))) - reached
            reached |= frontier
        return reached
