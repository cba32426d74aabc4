"""A solver together with the modules that it imports, and those that they import."""

import re
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from grader.intake.names import SOLVER, is_notebook
from grader.intake.notebook import written_files
from grader.intake.reader import Named, Reader
from grader.intake.source import Source, code_only
from grader.intake.tree import Barred, File, Folder, Refusal, folder_of

MAX_IMPORTS = 10_000  # each is looked for among the files
MAX_SEARCH_PATH = 20  # other folders in which it is looked for

_IMPORT = re.compile(
    r"(?:\bfrom\b([\w. \t]{1,200}?))?\bimport\b[ \t]*(?:\(([\w\s,]*)|([\w., \t*]*))",
)
_IMPORTS_BY_STRING = re.compile(r"import_module|__import__")
_QUOTED_MODULE = re.compile(r"""["'](\.*\w[\w. -]{0,80})["']""")
_LOOKS_ELSEWHERE = re.compile(r"sys\.path|sys import path|addsitedir|chdir|%cd|%run|from \.\.")
_IMPORTS_NOTEBOOKS = re.compile(r"ipynb|nbimporter|importnb|%run")
_PLAIN_NAME = re.compile(r"\w[\w ().-]{0,80}\.py")

Module = tuple[str, ...]  # ("pkg", "stack") for pkg.stack; ("pkg", "*") for all that is in pkg


class Place(Struct, frozen=True):
    """Where in a submission something lies."""

    folders: tuple[Folder, ...]  # from the submission's top down to its own
    trail: tuple[str, ...] = ()  # the names of all but the top one


class Program(Struct, frozen=True):
    entry: str
    sources: dict[str, Source]  # by the path that imports use; the solver is first
    paths: dict[str, str]  # of the same files, as the download names them
    missing: frozenset[str]  # the words of the imports that led to no file

    @property
    def path(self) -> str:
        return self.paths[self.entry]

    @property
    def files(self) -> dict[str, str]:
        return {key: source.text for key, source in self.sources.items()}


def gather(solver: Named, place: Place, reader: Reader, provided: Collection[str]) -> Program:
    """The course's own copy of a `provided` file is the one that runs, so it is left out."""
    name, file = solver
    source = reader.source(name, file)
    entry = name if _PLAIN_NAME.fullmatch(name) and not _is_stdlib(name[:-3]) else SOLVER
    finder = _Finder(source.text, file.path, place, reader)
    helpers: dict[str, Source] = {}
    paths: dict[str, str] = {}
    missing: set[str] = set()
    wanted = list(dict.fromkeys(imported(source.text))) if finder.sees_more_than(file) else []
    seen = set(wanted)
    for module in wanted:  # grows as helpers are read
        if len(wanted) > MAX_IMPORTS:
            raise Refusal(f"{file.path} imports over {MAX_IMPORTS:,} names. Import fewer.")
        found = finder.files_of(module)
        if not found:
            missing.update(module)
        for key, (helper_name, helper) in found:
            if helper == file and "/" not in key:
                entry = entry if _is_stdlib(module[0]) else key
            elif key not in helpers and key not in provided:
                helpers[key], paths[key] = reader.source(helper_name, helper), helper.path
                finder.heed(helpers[key].text)
                more = set(imported(helpers[key].text, tuple(key.split("/")[:-1]))) - seen
                wanted += sorted(more)
                seen |= more
    # A helper's `import solver` means the solver, whatever its file has come to be called.
    if SOLVER not in helpers and any(module[:1] == ("solver",) for module in seen):
        entry = SOLVER
    while entry in helpers:
        entry = f"_{entry}"
    sources = {entry: source, **dict(sorted(helpers.items()))}
    return Program(entry, sources, {entry: file.path, **paths}, frozenset(missing))


def imported(text: str, package: Module = ()) -> Iterator[Module]:
    """Errs towards too many: `from a import b` gives a.b, though b may be a function."""
    if "import" not in text:
        return
    for source, bracketed, bare in _IMPORT.findall(code_only(text).replace("\\\n", " ")):
        base = _absolute("".join(source.split()), package)
        for words in map(str.split, (bracketed or bare).split(",")):
            if words:
                yield (*base, *words[0].split("."))
    if _IMPORTS_BY_STRING.search(text):
        yield from (_absolute(name, package) for name in _QUOTED_MODULE.findall(text))


def _absolute(dotted: str, package: Module) -> Module:
    name = dotted.lstrip(".")
    dots = len(dotted) - len(name)
    base = package[: max(0, len(package) - dots + 1)] if dots else ()
    return (*base, *filter(None, name.split(".")))


def _is_stdlib(name: str) -> bool:
    return name in sys.stdlib_module_names


def _in_memory(path: str, text: str) -> File:
    return File(path, lambda limit: text.encode())


class _Finder:
    """Looks for a module where the student's own Python would have."""

    def __init__(self, text: str, path: str, place: Place, reader: Reader) -> None:
        self._place, self._reader = place, reader
        self._near = [place.folders[-1]]
        self._elsewhere: dict[Folder, None] = {}
        self._takes_notebooks = False
        cells = written_files(text).items()
        written = {
            name: _in_memory(f"{path}/{name}", cell) for name, cell in cells if name != SOLVER
        }
        if written:
            self._near.insert(0, folder_of(written))
        self.heed(text)

    def sees_more_than(self, solver: File | Barred) -> bool:
        """Most solvers come alone, and their imports need not be read."""
        beside = self._reader.entries(self._place.folders[-1]).values()
        return len(self._near) + len(self._place.folders) > 2 or any(n != solver for n in beside)

    def heed(self, text: str) -> None:
        """Code that changes its import path may mean a folder above it, or any that it names."""
        self._takes_notebooks |= bool(_IMPORTS_NOTEBOOKS.search(text))
        if not _LOOKS_ELSEWHERE.search(text):
            return
        words = set(re.findall(r"\w+", text))
        folders = list(reversed(self._place.folders))
        for folder in islice(folders, MAX_SEARCH_PATH):  # grows as named folders are found
            with suppress(Refusal):  # the folder above one's own may well be closed
                inside = self._reader.subfolders(folder).items()
                folders += [sub for name, sub in inside if words >= set(re.findall(r"\w+", name))]
                self._elsewhere[folder] = None

    def files_of(self, module: Module) -> list[tuple[str, Named]]:
        """The files that importing it would run, each with its key in Submission.files."""
        roots = list(self._near)
        if module and not _is_stdlib(module[0]):
            # `from src.stack import Stack`, in src/solver.py, is run from the folder above.
            above = zip(self._place.folders, self._place.trail)
            roots += [folder for folder, name in above if name == module[0]]
            roots += islice(self._elsewhere, MAX_SEARCH_PATH)
        return next(filter(None, (list(self._files_under(root, module)) for root in roots)), [])

    def _files_under(self, folder: Folder, module: Module) -> Iterator[tuple[str, Named]]:
        package: Module = ()
        for part in (*module, ""):
            entries = self._reader.entries(folder)
            names = sorted(self._reader.modules(folder)) if part == "*" and package else [part]
            for name in ["__init__", *names] if package else names:
                if _PLAIN_NAME.fullmatch(f"{name}.py") and (file := self._file(name, folder)):
                    yield "/".join((*package, f"{name}.py")), file
            inner = entries.get(part) if part.isidentifier() else None
            if isinstance(inner, Barred) and f"{part}.py" not in entries and not _is_stdlib(part):
                yield "/".join((*package, part)), (part, inner)  # reading it gives the refusal
            if not isinstance(inner, Folder):
                return
            folder, package = inner, (*package, part)

    def _file(self, module: str, folder: Folder) -> Named | None:
        exact = self._reader.entries(folder).get(f"{module}.py")
        if isinstance(exact, File | Barred):
            return f"{module}.py", exact
        renamed = self._reader.modules(folder).get(module, [])
        scripts = [(name, file) for name, file in renamed if not is_notebook(name)]
        found = scripts or (renamed if self._takes_notebooks and not _is_stdlib(module) else [])
        if len({self._reader.source(*each).text for each in found}) > 1:
            paths = ", ".join(file.path for _, file in found)
            raise Refusal(
                f"{module} is imported, and could be any of {paths}. Keep one, as {module}.py."
            )
        return found[0] if found else None
