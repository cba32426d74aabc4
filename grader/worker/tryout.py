"""Ways of running one top-level statement with care."""

import ast
import marshal
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from . import names
from .plan import Step

MAX_WATCHED_CALLS = 50_000  # watching is slow, but a test runner makes many calls before its first
BLANK_ANSWERS = 3


@contextmanager
def dry_run(namespace: dict[str, Any], graded: Collection[str]) -> Iterator[None]:
    """A graded function ends the statement, and `input` is answered with a few blank lines."""
    real = {name: namespace[name] for name in graded if name in namespace}
    blanks = iter([""] * BLANK_ANSWERS)
    namespace.update(dict.fromkeys(real, lambda *arguments, **options: sys.exit()))
    namespace["input"] = lambda prompt="": next(blanks)
    try:
        yield
    finally:
        namespace.update(real)
        namespace.pop("input", None)


@contextmanager
def watching_calls(paths: Collection[str]) -> Iterator[set[str]]:
    """The student's functions that are called, by whatever name or route. It traces, since a
    demo under `cProfile` would replace a profiler."""
    called: set[str] = set()
    budget = MAX_WATCHED_CALLS

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        nonlocal budget
        if frame.f_code.co_filename in paths:
            called.add(frame.f_code.co_name)
        if (budget := budget - 1) < 0:
            sys.settrace(None)

    sys.settrace(on_call)
    try:
        yield called
    finally:
        sys.settrace(None)


def without_default(step: Step, missing: str | None) -> Step | None:
    """A `def` whose default argument comes from a statement that was passed over. The grader
    gives every argument, so None will do."""
    function = step.statement
    if not isinstance(function, ast.FunctionDef):
        return None
    defaults = function.args.defaults
    for index, value in enumerate(defaults):
        if missing in names.of_statement(value).reads:
            defaults[index] = ast.copy_location(ast.Constant(None), value)
            return Step(step.path, function)
    return None


def snapshot(statement: ast.stmt, namespace: dict[str, Any]) -> tuple[str, bytes] | None:
    """The name that a statement sets, and its value, if that is plain data."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            if type(namespace[name]) in (list, tuple, dict, set, int, float, str):
                with suppress(ValueError):
                    return name, marshal.dumps(namespace[name])
    return None
