"""A class's folder, zip or LMS download as one submission a student."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.archive import open_archive
from grader.intake.names import code_stem
from grader.intake.search import Wanted
from grader.intake.submission import Submission
from grader.intake.tree import Folder, Refusal, disk_folder
from grader.lms import plain
from grader.lms.gradebook import Gradebook
from grader.lms.layout import Layout
from grader.lms.overrides import with_overrides
from grader.lms.students import read_students

_EXPECTED = "an LMS download, or a folder or zip with one NAME.py, NAME/ or NAME.zip a student"


def read_class(
    path: Path,
    functions: Collection[str],
    overrides: Path | None,
    exclude: Collection[Path] = (),
    *,
    provided: Collection[str] = (),
    gradebook: Gradebook | None = None,
    encoding: str | None = None,
    up_to: Mapping[str, str] | None = None,
) -> list[Submission]:
    """Sorted by student. One student's trouble is that submission's `problem`, never an error.

    `up_to` gives, for some students, the last of their `origin.attempts` that counts.
    """
    wanted = Wanted.of(functions, provided)
    layout = Layout(wanted, gradebook.sheet if gradebook else None, _checked(encoding or ""))
    with _opened(path, [*exclude, overrides] if overrides else exclude, layout.encoding) as top:
        _refuse_our_own(path, top)
        submissions = _with_usernames(read_students(layout.uploads(top), wanted, up_to or {}))
    if overrides and overrides.exists():
        submissions = with_overrides(submissions, overrides, wanted)
    if not submissions:
        raise InputError(f"{path} holds no submissions. Name {_EXPECTED}.")
    if gradebook:
        submissions = list(map(gradebook.annotate, submissions))
    return sorted(submissions, key=lambda submission: submission.student)


def _with_usernames(submissions: list[Submission]) -> list[Submission]:
    short = plain.usernames([each.student for each in submissions if not each.origin.platform])
    return [
        replace(each, origin=replace(each.origin, aliases=(short[each.student],)))
        if each.student in short
        else each
        for each in submissions
    ]


def _checked(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        if not encoding or b"a/\x80".decode(encoding, "surrogateescape").startswith("a/"):
            return encoding
    raise InputError(
        f"--encoding {encoding} is not an encoding of file names. Name one such as cp932 or gbk."
    )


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
def _opened(path: Path, exclude: Collection[Path], encoding: str) -> Iterator[Folder]:
    try:
        if path.is_dir():
            yield disk_folder(path, exclude)
        elif path.is_file():
            _refuse_a_lone_file(path)
            with path.open("rb") as stream:
                yield open_archive(stream, str(path), encoding=encoding)
        else:
            raise InputError(f"{path} is not a file or a folder that exists. Name {_EXPECTED}.")
    except OSError as error:
        raise InputError(f"{path} cannot be read ({error.strerror}). Name {_EXPECTED}.") from error
    except Refusal as refusal:
        raise InputError(f"{refusal} The submissions must be {_EXPECTED}.") from refusal
