"""A class's folder, zip or LMS download as one submission a student."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import InputError
from grader.intake.archive import open_archive
from grader.intake.disk import disk_folder
from grader.intake.layout import class_uploads
from grader.intake.limits import Refusal
from grader.intake.overrides import with_overrides
from grader.intake.students import read_students
from grader.intake.submission import Submission
from grader.intake.tree import Folder

_EXPECTED = "an LMS download, or a folder or zip with one NAME.py, NAME/ or NAME.zip a student"


def read_class(
    path: Path, functions: Collection[str], overrides: Path | None, exclude: Collection[Path] = ()
) -> list[Submission]:
    """Sorted by student. One student's trouble is that submission's `problem`, never an error."""
    with _opened(path, [*exclude, overrides] if overrides else exclude) as download:
        submissions = read_students(class_uploads(download, functions), functions)
    if overrides and overrides.exists():
        submissions = with_overrides(submissions, overrides, functions)
    if not submissions:
        raise InputError(f"{path} holds no submissions. Name {_EXPECTED}.")
    return sorted(submissions, key=lambda submission: submission.student)


@contextmanager
def _opened(path: Path, exclude: Collection[Path]) -> Iterator[Folder]:
    try:
        if path.is_dir():
            yield disk_folder(path, exclude)
        elif path.is_file():
            with path.open("rb") as stream:
                yield open_archive(stream, str(path))
        else:
            raise InputError(f"{path} is not a file or a folder that exists. Name {_EXPECTED}.")
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Name {_EXPECTED}.") from error
    except Refusal as refusal:
        raise InputError(f"{refusal} The submissions must be {_EXPECTED}.") from refusal
