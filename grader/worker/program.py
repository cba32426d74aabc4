"""Loads a submission afresh, as often as asked, passing over top-level statements that fail."""

import ast
import marshal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.machinery import FrozenImporter, ModuleSpec
from threading import active_count
from time import monotonic, process_time
from types import ModuleType
from typing import Any

from . import names
from .crashes import describe, is_unsupported
from .plan import DEMO, INPUT, Plan, Step
from .protocol import PLAIN, SLOW
from .salvage import buried_set_up
from .tryout import dry_run, snapshot, watching_calls, without_default

SLOW_SECONDS = 0.02  # a statement that takes longer is not run again for every case


class Program:
    """Also the importer of the submission's modules, which exist only as text."""

    def __init__(self, files: dict[str, str], entry: str, plan: Plan, skip: dict[str, str]) -> None:
        self.files = files
        self.plan = plan
        self.skip = skip
        self.paths = {_module_name(path): path for path in files if path != entry}
        self.name = "__solver__" if "solver" in self.paths else "solver"
        self.paths[self.name] = entry
        if _module_name(entry) not in sys.stdlib_module_names:
            self.paths.setdefault(_module_name(entry), entry)
        self.packages = {name.rpartition(".")[0] for name in self.paths} - {""}
        self.announce: Callable[[Step], None] | None = None  # set during the first load only
        self.slow: list[str] = []
        self.unsupported: set[str] = set()  # names that only another sandbox could have bound
        self.loaded: list[ModuleType] = []
        for steps in plan.steps.values():
            for step in [each for each in steps if each.place in skip]:
                self._drop(step, skip[step.place])
        # Where a script's folder comes in Python's own search.
        sys.meta_path.insert(sys.meta_path.index(FrozenImporter) + 1, self)
        for name in self.paths.keys() | self.packages:
            if name not in sys.builtin_module_names and not FrozenImporter.find_spec(name):
                sys.modules.pop(name, None)

    def try_out(self, announce: Callable[[Step], None]) -> None:
        """The first load. Each step is announced, so that the grader knows which one hangs."""
        self.announce = announce
        try:
            self.load()
            self._import_what_functions_import()
        finally:
            self.announce = None

    def load(self) -> ModuleType:
        for module in self.loaded:
            sys.modules.pop(vars(module).get("__name__", ""), None)
            vars(module).clear()  # frees large globals now, rather than at the next collection
        self.loaded.clear()
        module = sys.modules[self.name] = ModuleType(self.name)  # `import_module` is far slower
        self.exec_module(module)
        return module

    def explain_missing(self, name: str) -> str:
        """Why a name that the source defines does not exist."""
        for path, statement, reason in self.plan.passed_over:
            if name in self.plan.demos.bound_by(statement):
                return f"{name} comes from {path} line {statement.lineno}, passed over: {reason}"
        if any(name in self.plan.demos.bound_by(each) for each in self.plan.guarded):
            return (
                f'{name} is only set under `if __name__ == "__main__":`, which does not run '
                "when your file is imported. Define it above that line, or pass it in"
            )
        return ""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.paths and name not in self.packages:
            return None
        is_package = name in self.packages or self.paths[name].endswith("__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's default module will do."""

    def exec_module(self, module: ModuleType) -> None:
        self.loaded.append(module)
        path = module.__file__ = self.paths.get(module.__name__, "")
        if path in self.plan.syntax_errors:
            raise self.plan.syntax_errors[path]
        namespace = vars(module)
        for step in tuple(self.plan.steps.get(path, ())):
            if self.announce:
                self.announce(step)
                self._try(step, namespace)
            elif step.snapshot:
                namespace[step.snapshot[0]] = marshal.loads(step.snapshot[1])
            else:
                self._run(step, namespace)
        if self.announce:
            self._salvage(path, namespace, self.announce)

    def _salvage(
        self, path: str, namespace: dict[str, Any], announce: Callable[[Step], None]
    ) -> None:
        for name, step in buried_set_up(self.plan, path):
            if name not in namespace and step.place not in self.skip:
                announce(step)
                if self._run(step, namespace) is None:
                    self.plan.steps[path].append(step)

    def _run(self, step: Step, namespace: dict[str, Any]) -> BaseException | None:
        try:
            if step.is_dry_run:
                with dry_run(namespace, self.plan.graded):
                    exec(step.code, namespace)
            else:
                exec(step.code, namespace)
        except BaseException as error:
            return error
        return None

    def _try(self, step: Step, namespace: dict[str, Any]) -> None:
        """Runs a step for the first time, and decides what later loads do with it."""
        statement = step.statement
        if isinstance(statement, names.IMPORTS) or _only_defines(statement):
            if (error := self._run(step, namespace)) is not None:
                self._mend_or_drop(step, error, namespace)
            return
        began, wall, threads = process_time(), monotonic(), active_count()
        with watching_calls(self.files) as called:
            error = self._run(step, namespace)
        is_slow = process_time() - began > SLOW_SECONDS or monotonic() - wall > 10 * SLOW_SECONDS
        if self._was_demo(step, called):
            self.plan.other_readings.add(PLAIN)
            self._replace(step, self.plan.pass_over(step.path, statement, DEMO))
        elif error and (is_slow or isinstance(statement, names.FUNCTIONS)):
            self._mend_or_drop(step, error, namespace)
        elif active_count() > threads or (is_slow and not self.plan.demos.matters(statement)):
            self._drop(step, SLOW)
            self.slow.append(step.place)
        elif error and not step.is_dry_run:  # it still runs, as far as it gets
            self._note_failure(step, error)
        elif is_slow and not error:
            step.snapshot = snapshot(statement, namespace)

    def _was_demo(self, step: Step, called: set[str]) -> bool:
        """Reading the source misses a call through an alias, a table or a class body."""
        if called.isdisjoint(self.plan.graded) or step.is_dry_run or self.plan.reading == PLAIN:
            return False
        return not self.plan.demos.defines_graded(step.statement)

    def _mend_or_drop(self, step: Step, error: BaseException, namespace: dict[str, Any]) -> None:
        mended = without_default(step, error.name) if isinstance(error, NameError) else None
        self._replace(step, [mended] if mended else [])
        if mended:
            self._try(mended, namespace)
        else:
            self._note_failure(step, error)

    def _note_failure(self, step: Step, error: BaseException) -> None:
        if is_unsupported(error):
            self.unsupported |= self.plan.demos.bound_by(step.statement)
        self.plan.passed_over.append((step.path, step.statement, self._reason(error)))

    def _drop(self, step: Step, reason: str) -> None:
        self._replace(step, [])
        self.plan.passed_over.append((step.path, step.statement, reason))

    def _replace(self, step: Step, others: list[Step]) -> None:
        steps = self.plan.steps[step.path]
        if step in steps:  # a module that is imported under two names is tried twice
            steps[steps.index(step) : steps.index(step) + 1] = others

    def _reason(self, error: BaseException) -> str:
        if isinstance(error, SystemExit):
            return "it exits"
        if isinstance(error, EOFError):
            return INPUT
        if isinstance(error, NameError):  # the echo of a statement that was passed over
            for _, statement, reason in self.plan.passed_over:
                if error.name in self.plan.demos.bound_by(statement):
                    return reason
        return describe(error)

    def _import_what_functions_import(self) -> None:
        """So that no case pays for a first import, and a helper's demo is found now."""
        for path, statements in self.plan.statements.items():
            lines = self.files[path].split("\n")
            for each in statements:
                text = "".join(lines[each.lineno - 1 : each.end_lineno])
                if isinstance(each, names.DEFINITIONS) and "import" in text:
                    for name in _imported(each):
                        with suppress(Exception):
                            import_module(name)


def _only_defines(statement: ast.stmt) -> bool:
    """A decorator or a default argument could run a demo."""
    return isinstance(statement, names.FUNCTIONS) and not any(
        [*statement.decorator_list, *statement.args.defaults, *statement.args.kw_defaults]
    )


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imported(definition: ast.stmt) -> list[str]:
    found = []
    for node in ast.walk(definition):
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            found.append(node.module)
    return found
