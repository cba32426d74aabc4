"""A class's folder, zip or LMS download as one submission a student."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import InputError
from grader.intake.archive import open_archive
from grader.intake.layout import class_uploads
from grader.intake.names import code_stem
from grader.intake.overrides import with_overrides
from grader.intake.search import Wanted
from grader.intake.students import read_students
from grader.intake.submission import Submission
from grader.intake.tree import Folder, Refusal, disk_folder

_EXPECTED = "an LMS download, or a folder or zip with one NAME.py, NAME/ or NAME.zip a student"


def read_class(
    path: Path, functions: Collection[str], overrides: Path | None, exclude: Collection[Path] = ()
) -> list[Submission]:
    """Sorted by student. One student's trouble is that submission's `problem`, never an error."""
    wanted = Wanted.of(functions)
    with _opened(path, [*exclude, overrides] if overrides else exclude) as download:
        _refuse_our_own(path, download)
        submissions = read_students(class_uploads(download, wanted), wanted)
    if overrides and overrides.exists():
        submissions = with_overrides(submissions, overrides, wanted)
    if not submissions:
        raise InputError(f"{path} holds no submissions. Name {_EXPECTED}.")
    return sorted(submissions, key=lambda submission: submission.student)


def _refuse_a_lone_file(path: Path) -> None:
    if code_stem(path.name):
        raise InputError(
            f"{path} is one solver, not a class. Run `mazegrade check` on it, or name {_EXPECTED}."
        )
    if path.suffix.lower() in (".csv", ".tsv", ".xls", ".xlsx"):
        raise InputError(
            f"{path} is a spreadsheet, not the submissions. Give a gradebook with --gradebook, "
            f"and name {_EXPECTED}."
        )


def _refuse_our_own(path: Path, download: Folder) -> None:
    entries = download.entries()
    tools = entries.get(".mazegrade")
    if isinstance(tools, Folder) and "course.json" in tools.entries():
        raise InputError(
            f"{path} is a handout, not a class. Run `mazegrade check` in it, or name {_EXPECTED}."
        )
    if "mazegrade.json" in entries:
        raise InputError(
            f"{path} is a results folder, not the submissions. Give it with --out, and name "
            f"{_EXPECTED}."
        )


@contextmanager
def _opened(path: Path, exclude: Collection[Path]) -> Iterator[Folder]:
    try:
        if path.is_dir():
            yield disk_folder(path, exclude)
        elif path.is_file():
            _refuse_a_lone_file(path)
            with path.open("rb") as stream:
                yield open_archive(stream, str(path))
        else:
            raise InputError(f"{path} is not a file or a folder that exists. Name {_EXPECTED}.")
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Name {_EXPECTED}.") from error
    except Refusal as refusal:
        raise InputError(f"{refusal} The submissions must be {_EXPECTED}.") from refusal
