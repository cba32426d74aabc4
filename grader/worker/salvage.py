"""Finds set-up that is buried in code which was passed over, such as the `visited = set()` in a
loop that reads one maze after another from the keyboard."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from . import names
from .plan import Plan, Step, may_call


def buried_set_up(plan: Plan, path: str) -> Iterator[tuple[str, Step]]:
    """Plain assignments to globals that the graded functions need, each with the name it sets."""
    lost = [statement for owner, statement, _ in plan.passed_over if owner == path]
    if not lost:
        return
    unset = set().union(*map(plan.demos.bound_by, lost))
    wanted = (unset & plan.demos.needed) - plan.demos.called_builtins
    scopes = [(statement, wanted) for statement in sorted(lost, key=lambda each: each.lineno)]
    for function in plan.statements[path]:
        if isinstance(function, names.FUNCTIONS) and function.name not in plan.demos.needed:
            shared = wanted & names.of_function(function).declared_global
            scopes += [(statement, shared) for statement in function.body if shared]
    for statement, visible in scopes:
        for node in names.walk_running(statement):
            for target, value in _assignments(node):
                single = ast.copy_location(ast.Assign([target], value), target)
                if target.id in visible and not may_call(single):
                    with suppress(SyntaxError):  # as `x = yield` is, outside its function
                        yield target.id, Step(path, single)


def _assignments(node: ast.AST) -> list[tuple[ast.Name, ast.expr]]:
    pairs: list[tuple[ast.expr, ast.expr]] = []
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            pairs += zip(targets, values) if len(targets) == len(values) else ()
        case ast.Assign(targets=[target], value=value):
            pairs.append((target, value))
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            pairs.append((target, value))
    return [(target, value) for target, value in pairs if isinstance(target, ast.Name)]
