"""Limits imports to the standard library and the course's packages."""

import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

from .crashes import SCREEN_MODULES


class CourseModules:
    """`packages` maps each top-level module that the course lists to the folder that holds it."""

    def __init__(self, packages: dict[str, str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        is_standard = top in sys.stdlib_module_names or top.startswith("_sysconfigdata")
        if top in SCREEN_MODULES or not (is_standard or top in self.packages):
            message = f"{top} is not among your files, and is not installed for this course"
            raise ModuleNotFoundError(message, name=name)
        if sys.platform == "wasi":  # all that exists there was imported when it was built
            error = ModuleNotFoundError(f"No module named {name!r} in the wasm sandbox", name=name)
            vars(error)["exists_natively"] = True
            raise error
        if name in self.packages:
            return PathFinder.find_spec(name, [self.packages[name]])
        return None


def limit_imports(packages: dict[str, str], preload: list[str]) -> None:
    others = [finder for finder in sys.meta_path if not isinstance(finder, CourseModules)]
    others.insert(others.index(PathFinder), CourseModules(packages))
    sys.meta_path[:] = others
    for name in preload:
        with suppress(Exception):  # a student who imports it sees the same error
            import_module(name)


def hide_grader() -> None:
    """Gives every submission the same import errors, and leaves the name `grader` free."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
