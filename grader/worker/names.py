"""Which global names a piece of code reads, writes and calls."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from functools import cache

BUILTINS = vars(builtins).keys()
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_TELLING = (ast.Call, ast.Attribute, ast.Subscript, ast.arg, ast.alias, ast.Global, *DEFINITIONS)


class Usage:
    """Names only: `helper.walk(...)` and `walk(...)` both call "walk"."""

    def __init__(self, nodes: Iterable[ast.AST]) -> None:
        self.reads: set[str] = set()
        self.attributes: set[str] = set()
        self.calls: set[str] = set()
        self.passes: set[str] = set()  # given to a call, which may change it
        self.binds: set[str] = set()
        self.changes: set[str] = set()  # by `x[0] = ...`, `x.y = ...` or `x.method()`
        self.declared_global: set[str] = set()
        for node in nodes:
            if isinstance(node, ast.Name):  # by far the commonest
                (self.reads if isinstance(node.ctx, ast.Load) else self.binds).add(node.id)
            elif isinstance(node, _TELLING):
                self._record(node)

    def _record(self, node: ast.AST) -> None:
        match node:
            case ast.Call(func=function, args=arguments):
                self.passes.update(name for argument in arguments for name in _chain(argument))
                if isinstance(function, ast.Attribute):
                    self.calls.add(function.attr)
                    self.changes.update(_chain(function.value))
                elif isinstance(function, ast.Name):
                    self.calls.add(function.id)
            case ast.Attribute(attr=name, ctx=ast.Load()):
                self.attributes.add(name)
            case ast.Attribute() | ast.Subscript(ctx=ast.Store() | ast.Del()):
                self.changes.update(_chain(node))
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
                self.binds.add(name)
            case ast.alias(name=name, asname=alias):
                self.binds.add(alias or name.partition(".")[0])
                self.attributes.add(name)
            case ast.Global(names=names):
                self.declared_global.update(names)


@cache  # a worker plans one submission; whoever edits a statement clears it
def of_statement(statement: ast.AST) -> Usage:
    """What running a top-level statement does; the functions that it defines do not run."""
    return Usage(walk_running(statement))


def of_function(function: ast.FunctionDef | ast.AsyncFunctionDef) -> Usage:
    """What calling a function does, with its local names left out."""
    usage = Usage(everything_in(function)[1:])
    local = usage.binds - usage.declared_global
    usage.reads = (usage.reads - local) | usage.declared_global
    usage.binds &= usage.declared_global
    usage.changes -= local
    usage.calls -= local - usage.attributes
    defaults = [*function.args.defaults, *function.args.kw_defaults]
    if any(isinstance(value, ast.List | ast.Dict | ast.Set | ast.Call) for value in defaults):
        usage.changes.add(function.name)  # it keeps state in its own default arguments
    return usage


def everything_in(root: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, three times as fast: this runs for every student."""
    nodes = [root]
    for node in nodes:
        if type(node) is not ast.Name:
            for value in vars(node).values():
                if type(value) is list:
                    nodes += [each for each in value if isinstance(each, ast.AST)]
                elif isinstance(value, ast.AST):
                    nodes.append(value)
    return nodes


def walk_running(node: ast.AST) -> Iterator[ast.AST]:
    """In the order of the source, without the bodies of functions."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, FUNCTIONS):
            pending += [*node.decorator_list, *node.args.defaults]
        elif not isinstance(node, ast.Lambda):
            pending += reversed([*ast.iter_child_nodes(node)])


def _chain(node: ast.AST) -> Iterator[str]:
    """The names in `a.b[0].c`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        if isinstance(node, ast.Attribute):
            yield node.attr
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
