"""Takes the printing out of a module that ran out of time, so that printing costs no points.

A silent `print` is not enough for code that builds a picture of the whole maze on every step.
"""

import ast
from collections import Counter
from collections.abc import Iterable

from .names import FUNCTIONS, everything_in

PRINTERS = {"print", "pprint", "pp", "debug", "info", "stdout.write", "stderr.write"}
# Calls that change nothing.
HARMLESS = {
    *("str", "repr", "format", "int", "len", "range", "enumerate", "zip", "map", "list", "tuple"),
    *("set", "sorted", "reversed", "sum", "min", "max", "abs", "chr", "isinstance", "join"),
    *("rjust", "ljust", "center", "zfill", "strip", "rstrip", "replace", "get", "items", "keys"),
    *("values", "count", "flush", "sleep", "system", "copy", "deepcopy", "any", "all", "dict"),
}
EFFECTS = (ast.Yield, ast.YieldFrom, ast.Await, ast.Raise, ast.Global, ast.Nonlocal, ast.Delete)
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.While, *FUNCTIONS)
DEPTH = 3  # of the student's own functions that only build or draw a picture


def silence(tree: ast.Module) -> None:
    functions = [node for node in everything_in(tree) if isinstance(node, FUNCTIONS)]
    harmless, printers = HARMLESS | PRINTERS, set(PRINTERS)
    for function in functions * DEPTH:
        if _changes_nothing(nodes := everything_in(function), harmless):
            harmless.add(function.name)
            printers |= {function.name} if _prints(nodes, printers) else set()
    for function in functions:
        reads = _reads(everything_in(function))
        for node in everything_in(function):
            for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
                for index, statement in enumerate(block if isinstance(block, list) else ()):
                    nodes = everything_in(statement)
                    shows = _prints(nodes, printers) and _changes_nothing(nodes, harmless)
                    if block and shows and _leaves_nothing(nodes, reads):
                        block[index] = ast.copy_location(ast.Pass(), statement)


def _prints(nodes: list[ast.AST], printers: set[str]) -> bool:
    return any(isinstance(node, ast.Call) and _callee(node) & printers for node in nodes)


def _changes_nothing(nodes: list[ast.AST], harmless: set[str]) -> bool:
    """Apart from local names, and lists made on the spot, such as a copy of the maze to draw on."""
    scratch = {
        ast.unparse(node.targets[0])
        for node in nodes
        if isinstance(node, ast.Assign) and _is_new_object(node.value)
    }
    for node in nodes:
        match node:
            case ast.keyword(arg="file") if "std" not in ast.unparse(node):
                return False
            case ast.Call() if not _callee(node) & harmless and _root(node.func) not in scratch:
                return False
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                if _root(node) not in scratch:
                    return False
            case ast.AugAssign(value=ast.List() | ast.ListComp() | ast.Set()):  # changes in place
                if _root(node.target) not in scratch:
                    return False
    return not any(isinstance(node, EFFECTS) for node in nodes)


def _leaves_nothing(nodes: list[ast.AST], function_reads: Counter[str]) -> bool:
    """Whether the rest of the function could do without it. Names such as `row` are reused for
    loops all the time, so those of loops do not count."""
    loops = (node.target for node in nodes if isinstance(node, ast.For | ast.comprehension))
    counters = {each.id for target in loops for each in _names(everything_in(target))}
    stored = {each.id for each in _names(nodes) if isinstance(each.ctx, ast.Store)} - counters
    read_elsewhere = function_reads - _reads(nodes)
    return stored.isdisjoint(read_elsewhere) and not any(isinstance(n, JUMPS) for n in nodes)


def _is_new_object(value: ast.expr) -> bool:
    is_copy = isinstance(value, ast.Call) and "deepcopy" in _callee(value)
    return is_copy or isinstance(value, ast.List | ast.ListComp | ast.Dict)


def _callee(call: ast.Call) -> set[str]:
    parts = ast.unparse(call.func).split(".")
    return {parts[-1], ".".join(parts[-2:])}


def _root(node: ast.expr) -> str:
    return ast.unparse(node).partition("[")[0].partition(".")[0]


def _names(nodes: Iterable[ast.AST]) -> list[ast.Name]:
    return [node for node in nodes if isinstance(node, ast.Name)]


def _reads(nodes: list[ast.AST]) -> Counter[str]:
    reads = Counter(each.id for each in _names(nodes) if isinstance(each.ctx, ast.Load))
    shared = (node for node in nodes if isinstance(node, ast.Global | ast.Nonlocal))
    return reads + Counter(name for node in shared for name in node.names)
