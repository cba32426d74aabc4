"""Opens the files of one submission, each once, and holds it to the limits."""

from grader.intake import limits
from grader.intake.filenames import is_notebook, module_name
from grader.intake.limits import Refusal, too_large
from grader.intake.source import decode
from grader.intake.tree import Barred, Entries, File, Folder


class WholeRefusal(Refusal):
    """The submission as a whole is refused, so there is no point in trying its other files."""


class Reader:
    def __init__(self) -> None:
        self._listings: dict[Folder, Entries] = {}
        self._modules: dict[Folder, dict[str, list[File | Barred]]] = {}
        self._texts: dict[File | Barred, str] = {}
        self._opened = self._bytes = self._code = 0

    def entries(self, folder: Folder) -> Entries:
        if folder not in self._listings:
            self._count_one()
            self._listings[folder] = folder.entries()
        return self._listings[folder]

    def modules(self, folder: Folder) -> dict[str, list[File | Barred]]:
        """The folder's Python files, by the name that each had before anything renamed it."""
        if folder not in self._modules:
            modules = self._modules[folder] = {}
            for name, node in sorted(self.entries(folder).items()):
                if ".py" in name.lower() and not is_notebook(name) and not isinstance(node, Folder):
                    modules.setdefault(module_name(name), []).append(node)
        return self._modules[folder]

    def text(self, name: str, file: File | Barred) -> str:
        if file not in self._texts:
            self._texts[file] = self._source(name, file)
        self._code += len(self._texts[file])  # each time, since the caller searches it each time
        _require(self._code, limits.MAX_CODE_BYTES, "The Python code")
        return self._texts[file]

    def unzip(self, file: File | Barred) -> Folder:
        from grader.intake.archive import student_archive

        return student_archive(self._read(file, limits.MAX_ARCHIVE_BYTES), file.path)

    def _source(self, name: str, file: File | Barred) -> str:
        if is_notebook(name):
            from grader.intake.notebook import notebook_source

            return notebook_source(self._read(file, limits.MAX_NOTEBOOK_BYTES), file.path)
        return decode(self._read(file, limits.MAX_SOURCE_BYTES), file.path)

    def _read(self, file: File | Barred, limit: int) -> bytes:
        self._count_one()
        data = file.read(limit)
        self._bytes += len(data)
        _require(self._bytes, limits.MAX_READ_BYTES, "The submission")
        return data

    def _count_one(self) -> None:
        self._opened += 1
        if self._opened > limits.MAX_FILES:
            raise WholeRefusal(
                f"There are over {limits.MAX_FILES:,} Python files, archives and folders to "
                "search. Only the solver and its helpers are needed."
            )


def _require(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise WholeRefusal(str(too_large(what, limit)))
