"""A solver together with the modules beside it that it imports, and those that they import."""

import re
import sys
from collections.abc import Iterator

from msgspec import Struct

from grader.intake.filenames import SOLVER
from grader.intake.imports import Module, imported
from grader.intake.limits import MAX_IMPORTS, Refusal
from grader.intake.reader import Reader
from grader.intake.tree import Barred, File, Folder

_PLAIN_NAME = re.compile(r"\w[\w ().-]{0,80}\.py")


class Program(Struct, frozen=True):
    path: str  # of the solver
    entry: str
    files: dict[str, str]
    helper_paths: dict[str, str]  # by key in files


def gather(name: str, solver: File | Barred, folder: Folder, reader: Reader) -> Program:
    text = reader.text(name, solver)
    entry = _entry_name(name)
    files: dict[str, str] = {}
    paths: dict[str, str] = {}
    alone = all(node == solver for node in reader.entries(folder).values())  # as most solvers are
    wanted = [] if alone else list(dict.fromkeys(imported(text)))
    seen = set(wanted)
    for module in wanted:  # grows as helpers are read
        if len(wanted) > MAX_IMPORTS:
            raise Refusal(f"{solver.path} imports over {MAX_IMPORTS:,} names. Import fewer.")
        for key, file in _files_of(module, folder, (), reader):
            if file == solver and "/" not in key:
                entry = entry if _is_stdlib(module[0]) else key
            elif key not in files:
                files[key], paths[key] = reader.text(key, file), file.path
                more = set(imported(files[key], tuple(key.split("/")[:-1]))) - seen
                wanted += sorted(more)
                seen |= more
    # A helper's `import solver` means the solver, whatever its file has come to be called.
    if SOLVER not in files and any(module[:1] == ("solver",) for module in seen):
        entry = SOLVER
    while entry in files:
        entry = f"_{entry}"
    return Program(solver.path, entry, {entry: text, **dict(sorted(files.items()))}, paths)


def _entry_name(name: str) -> str:
    """The real name is best in a traceback, unless it is odd or would hide a standard module."""
    return name if _PLAIN_NAME.fullmatch(name) and not _is_stdlib(name[:-3]) else SOLVER


def _is_stdlib(name: str) -> bool:
    return name in sys.stdlib_module_names


def _files_of(
    module: Module, folder: Folder, package: Module, reader: Reader
) -> Iterator[tuple[str, File | Barred]]:
    """The files that importing the module would run, each with its key in Submission.files."""
    for part in (*module, ""):
        entries = reader.entries(folder)
        names = sorted(reader.modules(folder)) if part == "*" and package else [part]
        for name in filter(str.isidentifier, ["__init__", *names] if package else names):
            if file := _module_file(name, folder, reader):
                yield "/".join((*package, f"{name}.py")), file
        inner = entries.get(part) if part.isidentifier() else None
        if isinstance(inner, Barred) and f"{part}.py" not in entries and not _is_stdlib(part):
            yield "/".join((*package, part)), inner  # reading it gives the refusal
        if not isinstance(inner, Folder):
            return
        folder, package = inner, (*package, part)


def _module_file(name: str, folder: Folder, reader: Reader) -> File | Barred | None:
    exact = reader.entries(folder).get(f"{name}.py")
    if isinstance(exact, File | Barred):
        return exact
    renamed = reader.modules(folder).get(name, [])
    if len({reader.text(f"{name}.py", file) for file in renamed}) > 1:
        paths = ", ".join(file.path for file in renamed)
        raise Refusal(f"{name} is imported, and could be any of {paths}. Keep one, as {name}.py.")
    return renamed[0] if renamed else None
