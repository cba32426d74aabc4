"""Takes the printing out of a module that ran out of time, so that printing costs no points.

A silent `print` is not enough for code that builds a picture of the whole maze on every step.
"""

import ast
from collections import Counter

from .names import FUNCTIONS

PRINTERS = {"print", "pprint", "pp", "stdout.write", "stderr.write"}
# Calls that change nothing.
HARMLESS = {
    *("str", "repr", "format", "int", "len", "range", "enumerate", "zip", "map", "list", "tuple"),
    *("set", "sorted", "reversed", "sum", "min", "max", "abs", "chr", "isinstance", "join"),
    *("rjust", "ljust", "center", "zfill", "strip", "rstrip", "replace", "get", "items", "keys"),
    *("values", "count", "flush", "sleep", "system"),
}
BLOCKS = (ast.Expr, ast.For, ast.If, ast.Assign, ast.AugAssign, ast.Pass)
EFFECTS = (ast.Yield, ast.YieldFrom, ast.Await, ast.NamedExpr)


def silence(tree: ast.Module) -> None:
    functions = [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
    printers = set(PRINTERS)
    # Two rounds: a function that only draws, and one that only calls it.
    for _ in range(2):
        printers |= {each.name for each in functions if _only_shows(each.body, each, printers)}
    for function in functions:
        for node in ast.walk(function):
            for field in ("body", "orelse"):
                block = getattr(node, field, None)
                if isinstance(block, list):
                    block[:] = [
                        ast.copy_location(ast.Pass(), statement)
                        if _only_shows([statement], function, printers)
                        else statement
                        for statement in block
                    ]


def _only_shows(block: list[ast.stmt], function: ast.AST, printers: set[str]) -> bool:
    """Whether the block prints, and leaves nothing behind that the rest of the function reads."""
    nodes = [node for statement in block for node in ast.walk(statement)]
    if any(
        isinstance(n, EFFECTS) or isinstance(n, ast.stmt) > isinstance(n, BLOCKS) for n in nodes
    ):
        return False
    scratch = _scratch_names(nodes)
    prints = False
    for node in nodes:
        if isinstance(node, ast.Call):
            callee = ast.unparse(node.func).split(".")
            if {callee[-1], ".".join(callee[-2:])} & printers:
                prints = True
                if any(
                    option.arg == "file" and "std" not in ast.unparse(option)
                    for option in node.keywords
                ):
                    return False
            elif callee[-1] not in HARMLESS and callee[0] not in scratch:
                return False
        elif _changes_object(node) and ast.unparse(node).partition("[")[0] not in scratch:
            return False
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    elsewhere = _reads(list(ast.walk(function))) - _reads(nodes)
    return prints and not stored & elsewhere.keys()


def _changes_object(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store)


def _scratch_names(nodes: list[ast.AST]) -> set[str]:
    """Names given a new list here, such as a copy of the maze to draw on."""
    return {
        ast.unparse(node.targets[0])
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.List | ast.ListComp)
    }


def _reads(nodes: list[ast.AST]) -> Counter[str]:
    reads = Counter(n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
    shared = (n for n in nodes if isinstance(n, ast.Global | ast.Nonlocal))
    return reads + Counter(name for node in shared for name in node.names)
