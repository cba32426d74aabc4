"""Opens the files of one submission, each once, and holds it to the limits.

Only what is opened counts, so a committed virtual environment is free.
"""

from itertools import islice

from grader.intake.names import is_clutter, is_notebook, module_name
from grader.intake.notebook import read_notebook, restore_export
from grader.intake.source import Source, decode
from grader.intake.tree import MB, Barred, Entries, File, Folder, Refusal, too_large

MAX_SOURCE_BYTES = 1 * MB  # a solver is a few kB; this leaves room for mazes pasted into it
MAX_NOTEBOOK_BYTES = 32 * MB  # a notebook carries its plots
MAX_CODE_BYTES = 8 * MB  # of all the Python that is searched
MAX_FILES = 2_000  # Python files, archives and folders looked at
MAX_ARCHIVE_BYTES = 128 * MB  # a zipped venv with NumPy and Matplotlib is about half of this
MAX_READ_BYTES = 256 * MB  # of all the files that are opened
_MAX_SUBFOLDERS = 100  # of one folder, among which an import path may lie

Named = tuple[str, File | Barred]


class WholeRefusal(Refusal):
    """The submission as a whole is refused, so there is no point in trying its other files."""


class Reader:
    def __init__(self) -> None:
        self._listings: dict[Folder, Entries] = {}
        self._modules: dict[Folder, dict[str, list[Named]]] = {}
        self._subfolders: dict[Folder, dict[str, Folder]] = {}
        self._sources: dict[File | Barred, Source] = {}
        self._opened = self._bytes = self._code = 0

    def entries(self, folder: Folder) -> Entries:
        if folder not in self._listings:
            self._count_one()
            self._listings[folder] = folder.entries()
        return self._listings[folder]

    def subfolders(self, folder: Folder) -> dict[str, Folder]:
        if folder not in self._subfolders:
            entries = sorted(self.entries(folder).items())
            inside = ((n, f) for n, f in entries if isinstance(f, Folder) and not is_clutter(n))
            self._subfolders[folder] = dict(islice(inside, _MAX_SUBFOLDERS))
        return self._subfolders[folder]

    def modules(self, folder: Folder) -> dict[str, list[Named]]:
        """The folder's code, by the name that each file had before anything renamed it."""
        if folder not in self._modules:
            modules = self._modules[folder] = {}
            for name, node in sorted(self.entries(folder).items()):
                if not isinstance(node, Folder) and (module := module_name(name)):
                    modules.setdefault(module, []).append((name, node))
        return self._modules[folder]

    def source(self, name: str, file: File | Barred) -> Source:
        if file not in self._sources:
            self._sources[file] = self._decode(name, file)
        source = self._sources[file]
        self._code += len(source.text)  # each time, since the caller searches it each time
        _require(self._code, MAX_CODE_BYTES, "The Python code")
        return source

    def unzip(self, file: File | Barred, encoding: str = "") -> Folder:
        from grader.intake.archive import student_archive

        return student_archive(self._read(file, MAX_ARCHIVE_BYTES), file.path, encoding)

    def _decode(self, name: str, file: File | Barred) -> Source:
        if is_notebook(name):
            return read_notebook(self._read(file, MAX_NOTEBOOK_BYTES), file.path, MAX_SOURCE_BYTES)
        source = decode(self._read(file, MAX_SOURCE_BYTES), file.path)
        return Source(restore_export(source.text), garbled_line=source.garbled_line)

    def _read(self, file: File | Barred, limit: int) -> bytes:
        self._count_one()
        data = file.read(limit)
        self._bytes += len(data)
        _require(self._bytes, MAX_READ_BYTES, "The submission")
        return data

    def _count_one(self) -> None:
        self._opened += 1
        if self._opened > MAX_FILES:
            raise WholeRefusal(
                f"There are over {MAX_FILES:,} Python files, archives and folders to search. "
                "Only the solver and its helpers are needed."
            )


def _require(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise WholeRefusal(str(too_large(what, limit)))
