"""Takes the printing out of a module that may have failed through it, so that it costs no points.

A silent `print` is not enough for code that builds a picture of the whole maze on every step.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
PRINTERS = {"print", "pprint", "pp", "display", "stdout.write", "stderr.write"}
PRINTERS |= {"debug", "info", "warning", "error"}  # of `logging`
ANIMATION = {"sleep", "system", "flush", "clear_output"}
# Calls that give a value and also change something.
TAKERS = {"pop", "popleft", "popitem", "heappop", "next", "setdefault", "send", "eval", "exec"}
ENDLESS = {"count", "cycle", "repeat", "iter"}  # a loop that prints for ever is still a fault
LONGEST_LOOP = 10_000
EFFECTS = (ast.Yield, ast.YieldFrom, ast.Await, ast.Raise, ast.Global, ast.Nonlocal, ast.Delete)
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.While, *FUNCTIONS)
DEPTH = 3  # of the student's own functions that only build or draw a picture

Place = tuple[list[ast.stmt], int]  # a block, and an index in it


def silence(modules: list[ast.Module]) -> bool:
    """Returns whether there was any printing to take out."""
    nodes = [node for module in modules for node in _nodes(module)]
    functions = [node for node in nodes if isinstance(node, FUNCTIONS)]
    knowledge = _Knowledge(nodes, functions)
    found_any = False
    for function in functions:
        printing = [place for place in _places(function) if knowledge.only_prints(place, function)]
        found_any |= bool(printing)
        shown = _remove(printing)
        while shown:  # then what only built the text that was printed
            shown |= _remove(_builders(function, shown.pop(), knowledge))
    return found_any


class _Knowledge:
    """Which calls print, and which change nothing."""

    def __init__(
        self, nodes: list[ast.AST], functions: list[ast.FunctionDef | ast.AsyncFunctionDef]
    ) -> None:
        aliases = (n for n in nodes if isinstance(n, ast.Assign) and _dotted(n.value) & PRINTERS)
        self.printers = PRINTERS | {ast.unparse(alias.targets[0]) for alias in aliases}
        self.changers = TAKERS | ENDLESS | {function.name for function in functions}
        self.pure: set[str] = set()
        for function in functions * DEPTH:
            if self.changes_nothing(body := _nodes(function)):
                self.pure.add(function.name)
                self.printers |= {function.name} if self._prints(body) else set()

    def only_prints(self, place: Place, function: ast.AST) -> bool:
        nodes = _nodes(place[0][place[1]])
        if not self._prints(nodes) or not self.is_removable(nodes):
            return False
        return _stored(nodes).isdisjoint(_reads(_nodes(function)) - _reads(nodes))

    def is_removable(self, nodes: list[ast.AST], scratch: str = "") -> bool:
        return self.changes_nothing(nodes, scratch) and not any(isinstance(n, JUMPS) for n in nodes)

    def changes_nothing(self, nodes: list[ast.AST], also_scratch: str = "") -> bool:
        """Apart from local names, and lists made on the spot, such as a copy of the maze."""
        made = (n for n in nodes if isinstance(n, ast.Assign) and _is_new_object(n.value))
        scratch = {also_scratch, *(ast.unparse(each.targets[0]) for each in made)}
        return all(_root(target) in scratch for target in self._changed(nodes))

    def _changed(self, nodes: list[ast.AST]) -> Iterator[ast.AST]:
        known = self.pure | self.printers | ANIMATION
        for node in nodes:
            match node:
                case ast.keyword(arg="file") if "std" not in ast.unparse(node):
                    yield node.value
                case ast.Expr(value=ast.Call(func=callee)) if not _dotted(callee) & known:
                    yield callee  # its value is not used, so it is called for its effect
                case ast.Call(func=callee) if not _dotted(callee) & known:
                    is_foreign = isinstance(callee, ast.Name) and not hasattr(builtins, callee.id)
                    if is_foreign or _dotted(callee) & self.changers:
                        yield callee
                case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    yield node
                case ast.AugAssign(value=ast.List() | ast.ListComp() | ast.Set()):
                    yield node.target
                case ast.For(iter=values) if any(map(_is_huge, _nodes(values))):
                    yield node
                case _ if isinstance(node, EFFECTS):
                    yield node

    def _prints(self, nodes: list[ast.AST]) -> bool:
        return any(isinstance(n, ast.Call) and _dotted(n.func) & self.printers for n in nodes)


def _builders(function: ast.AST, name: str, knowledge: _Knowledge) -> list[Place]:
    """The statements that make a local value, if nothing else reads it."""
    places, inside = [], set[ast.AST]()
    for block, index in _places(function):
        nodes = _nodes(block[index])
        uses_it = any(each.id == name for each in _names(nodes))
        is_builder = uses_it and _stored(nodes) <= {name} and knowledge.is_removable(nodes, name)
        if is_builder and block[index] not in inside:
            places.append((block, index))
            inside.update(nodes)
    rest = [node for node in _nodes(function) if node not in inside]
    is_argument = any(isinstance(node, ast.arg) and node.arg == name for node in rest)
    is_local = name in _stored(list(inside)) and not is_argument
    return places if is_local and not _reads(rest)[name] else []


def _places(function: ast.AST) -> Iterator[Place]:
    """Outermost first."""
    for node in _nodes(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list):
                yield from ((block, index) for index in range(len(block)))


def _remove(places: list[Place]) -> set[str]:
    """Returns the names that those statements read."""
    read = {name for block, index in places for name in _reads(_nodes(block[index]))}
    for block, index in places:
        block[index] = ast.copy_location(ast.Pass(), block[index])
    return read


def _stored(nodes: list[ast.AST]) -> set[str]:
    """Names such as `row` are reused for loops all the time, so those of loops do not count."""
    loops = (node.target for node in nodes if isinstance(node, ast.For | ast.comprehension))
    counters = {each.id for target in loops for each in _names(_nodes(target))}
    return {each.id for each in _names(nodes) if isinstance(each.ctx, ast.Store)} - counters


def _is_huge(node: ast.AST) -> bool:
    value = node.value if isinstance(node, ast.Constant) else None
    return isinstance(node, ast.Pow) or (isinstance(value, int | float) and value > LONGEST_LOOP)


def _is_new_object(value: ast.expr) -> bool:
    is_copy = isinstance(value, ast.Call) and "deepcopy" in _dotted(value.func)
    return is_copy or isinstance(value, ast.List | ast.ListComp | ast.Dict)


def _dotted(value: ast.expr) -> set[str]:
    """For `sys.stdout.write`: "write" and "stdout.write"."""
    if isinstance(value, ast.Attribute):
        return {value.attr, *(f"{owner}.{value.attr}" for owner in _dotted(value.value))}
    return {value.id} if isinstance(value, ast.Name) else set()


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else "?"


def _names(nodes: Iterable[ast.AST]) -> list[ast.Name]:
    return [node for node in nodes if isinstance(node, ast.Name)]


def _reads(nodes: list[ast.AST]) -> Counter[str]:
    reads = Counter(each.id for each in _names(nodes) if isinstance(each.ctx, ast.Load))
    shared = (node for node in nodes if isinstance(node, ast.Global | ast.Nonlocal))
    return reads + Counter(name for node in shared for name in node.names)


def _nodes(root: ast.AST) -> list[ast.AST]:
    return list(ast.walk(root))
