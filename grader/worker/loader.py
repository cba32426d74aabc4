"""Loads a submission as Python would import it, one top-level statement at a time.

A statement is ended early, and noted, if it fails, keeps asking for input, never ends or starts a
search. Nothing else is left out.
"""

import __future__

import ast
import builtins
import dis
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import nullcontext, suppress
from importlib import import_module
from importlib.machinery import FrozenImporter, ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from . import snapshot, syntax
from .quiet import silence
from .standins import Skip, reason_for, stand_in
from .stops import Demo, DemoWatch, WantsInput, stray_threads
from .surroundings import Surroundings

IMPORTS = (ast.Import, ast.ImportFrom)
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_INNER_IMPORT = re.compile(r"[ \t;:](?:from +\.*([\w.]+) +import|import +([\w.]+))")


class Statement:
    def __init__(self, path: str, node: ast.stmt, flags: int) -> None:
        self.path = path
        self.node = node
        self.place = f"{path}:{node.lineno}:{node.col_offset}"
        self.code = self.compile(flags)
        self.has_run = False
        self.is_demo = False

    def compile(self, flags: int) -> CodeType:
        module = ast.Module([self.node], [])
        code: CodeType = compile(module, self.path, "exec", flags, dont_inherit=True)
        return code

    @property
    def only_defines(self) -> bool:
        """A decorator or a default argument could run a demo."""
        node = self.node
        return isinstance(node, ast.FunctionDef) and not any(
            [*node.decorator_list, *node.args.defaults, *node.args.kw_defaults]
        )

    @property
    def names(self) -> list[str]:
        """The globals that it sets."""
        stores = ("STORE_NAME", "STORE_GLOBAL")
        return [each.argval for each in dis.get_instructions(self.code) if each.opname in stores]


class Loader:
    """Also the importer of the submission's modules, which exist only as text."""

    def __init__(
        self,
        files: dict[str, str],
        entry: str,
        graded: Collection[str],
        surroundings: Surroundings,
        announce: Callable[[str], None],
    ) -> None:
        self.files = files
        self.entry = entry
        self.watch = DemoWatch(files, graded)
        self.surroundings = surroundings
        self.announce = announce  # where it is, so that the grader knows which statement hangs
        self.stuck: dict[str, str] = {}  # by place: why the grader had to end an earlier worker
        self.runs_demos = False
        self.helpers_may_fail = False  # as in Python: an error in one is then its importer's
        self.is_silenced = False  # whether any printing was taken out
        self.statements: dict[str, list[Statement]] = {}
        self.broken: list[syntax.Broken] = []
        self.skips: dict[str, Skip] = {}  # by place
        self.modules: list[ModuleType] = []
        self.undos: list[snapshot.Undo] | None = None
        self.paths = {_module_name(path): path for path in files if path != entry}
        self.name = "__solver__" if "solver" in self.paths else "solver"
        self.paths[self.name] = entry
        if _module_name(entry) not in sys.stdlib_module_names:
            self.paths.setdefault(_module_name(entry), entry)
        self.packages = {name.rpartition(".")[0] for name in self.paths} - {""}
        # Where a script's folder comes in Python's own search.
        sys.meta_path.insert(sys.meta_path.index(FrozenImporter) + 1, self)
        for name in self.paths.keys() | self.packages:
            if name not in sys.builtin_module_names and not FrozenImporter.find_spec(name):
                sys.modules.pop(name, None)

    @property
    def demos(self) -> list[str]:
        return [each.place for body in self.statements.values() for each in body if each.is_demo]

    def compile(self, python: tuple[int, int], *, is_quiet: bool) -> None:
        trees = {}
        for path, text in self.files.items():
            trees[path], broken = syntax.parse(text, path, python)
            self.broken += broken
        if is_quiet:
            self.is_silenced = silence(list(trees.values()))
        for path, tree in trees.items():
            self.statements[path] = list(self._compile(path, tree))

    def load(self) -> ModuleType:
        """The module, as a first import leaves it."""
        if self.undos is None:
            self.unload()
            module = sys.modules[self.name] = ModuleType(self.name)  # `import_module` is slower
            self.exec_module(module)
            return self.modules[0]
        self._forget(self.saved_modules)
        for undo in self.undos:
            undo()
        self.surroundings.restore(self.saved_surroundings)
        return self.modules[0]

    def load_first(self) -> None:
        self.load()
        self._let_caught_errors_through()
        self.saved_modules = len(self.modules)
        self.saved_surroundings = self.surroundings.save()
        if not stray_threads():
            self.undos = snapshot.take(self.modules)
        # So that no case pays for an import inside a function, and a helper's demo is noted now.
        for match in _INNER_IMPORT.finditer("\n".join(self.files.values())):
            with suppress(Exception):
                import_module(match[1] or match[2])

    def unload(self) -> None:
        self._forget(0)
        self.surroundings.restore_builtins()
        self.surroundings.restore(self.surroundings.pristine)

    def run_as_program(self) -> None:
        """Here the top level is the work itself, so nothing is skipped."""
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = self.entry
        self.modules.append(module)
        self.helpers_may_fail = True
        self._run_whole(self.entry, vars(module))

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.paths and name not in self.packages:
            return None
        is_package = name in self.packages or self.paths[name].endswith("__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's default module will do."""

    def exec_module(self, module: ModuleType) -> None:
        self.modules.append(module)
        path = module.__file__ = self.paths.get(module.__name__, "")
        if self.helpers_may_fail and path != self.entry:
            self._run_whole(path, vars(module))
            return
        for statement in self.statements.get(path, ()):
            self._run(statement, vars(module))

    def _let_caught_errors_through(self) -> None:
        """A program that catches its helper's error imports cleanly, so nothing is skipped."""
        skips = self.skips
        has_failed = any(skip.path != self.entry and skip.error for skip in skips.values())
        if has_failed and not self.stuck and not self.demos and "except" in self.files[self.entry]:
            self.helpers_may_fail, self.skips = True, {}
            self.load()
            if self.skips:
                self.helpers_may_fail, self.skips = False, skips
                self.load()

    def _compile(self, path: str, tree: ast.Module) -> Iterator[Statement]:
        flags = 0
        for index, node in enumerate(tree.body):
            if index and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue  # compiled alone, it would become the module's docstring
            try:
                statements = [Statement(path, part, flags) for part in _one_import_each(node)]
            except SyntaxError as error:  # such as `return` outside a function
                self.broken.append(syntax.Broken(error, [getattr(node, "name", "")]))
                continue
            for statement in statements:
                flags |= statement.code.co_flags & LAZY_ANNOTATIONS
                yield statement

    def _forget(self, kept: int) -> None:
        for module in self.modules[kept:]:
            sys.modules.pop(vars(module).get("__name__", ""), None)
            vars(module).clear()  # frees large globals now, rather than at the next collection
        del self.modules[kept:]

    def _run_whole(self, path: str, namespace: dict[str, Any]) -> None:
        for broken in self.broken:
            if broken.error.filename == path:
                raise broken.error
        for statement in self.statements.get(path, ()):
            exec(statement.code, namespace)

    def _run(self, statement: Statement, namespace: dict[str, Any]) -> None:
        if statement.place in self.stuck:
            self._skip(statement, namespace, self.stuck[statement.place])
            return
        is_new, statement.has_run = not statement.has_run, True
        is_watched = statement.is_demo
        if is_new and not statement.only_defines:
            self.announce(statement.place)
            is_watched = not (self.runs_demos or isinstance(statement.node, IMPORTS))
        self.surroundings.keyboard.reads = 0
        try:
            with self.watch.ending_demos() if is_watched else nullcontext():
                _execute(statement, namespace)
        except Demo:
            statement.is_demo = True
            self._skip(statement, namespace, "demo code")
        except WantsInput:
            self._skip(statement, namespace, reason_for(EOFError()))
        except BaseException as error:
            self._skip(statement, namespace, reason_for(error), error.with_traceback(None))

    def _skip(
        self,
        statement: Statement,
        namespace: dict[str, Any],
        reason: str,
        error: BaseException | None = None,
    ) -> None:
        skip = Skip(statement.path, statement.node.lineno, reason, error)
        skip = self.skips.setdefault(statement.place, skip)
        for name in statement.names:
            if name not in namespace and not hasattr(builtins, name):
                namespace[name] = stand_in(name, skip)


def _execute(statement: Statement, namespace: dict[str, Any]) -> None:
    try:
        exec(statement.code, namespace)
    except Exception:
        if not isinstance(statement.node, ast.FunctionDef | ast.ClassDef | ast.AnnAssign):
            raise
        # Python 3.14 does not evaluate annotations, so a faulty one must cost nothing on 3.11.
        statement.code = statement.compile(LAZY_ANNOTATIONS)
        exec(statement.code, namespace)


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """`import matplotlib, sys` must still import sys."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([alias]), alias) for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        parts = [(ast.ImportFrom(node.module, [alias], node.level), alias) for alias in node.names]
        return [ast.copy_location(part, alias) for part, alias in parts]
    return [node]


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
