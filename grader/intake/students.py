"""From a download's uploads to one submission a student, each under a name of its own."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from grader.cache import digest
from grader.intake.attempts import files_that_count, latest
from grader.intake.git import commit_of
from grader.intake.helpers import Place
from grader.intake.layout import may_be_code
from grader.intake.names import SOLVER, code_stem, fold, readable
from grader.intake.search import Wanted
from grader.intake.single import read_file, read_folder
from grader.intake.source import same_code
from grader.intake.submission import Submission
from grader.intake.tree import Barred, File, Folder, Refusal, folder_of
from grader.intake.upload import Upload


def read_students(uploads: Sequence[Upload], wanted: Wanted) -> list[Submission]:
    groups: dict[tuple[str, str, str], list[Upload]] = {}
    for upload in uploads:
        key = (upload.student, upload.origin.platform, upload.origin.id)
        groups.setdefault(key, []).append(upload)
    names = _unique_names(list(groups))
    return [_submission(name, group, wanted) for name, group in zip(names, groups.values())]


def _unique_names(keys: list[tuple[str, str, str]]) -> list[str]:
    """Every name in a clash gets a suffix, so that the bare name never changes hands."""
    names = [readable(student).strip() for student, _, _ in keys]
    while True:
        uses = Counter(map(fold, names))
        if len(uses) == len(names) and "" not in uses:
            return names
        names = [
            name if fold(name) and uses[fold(name)] == 1 else f"{name} ({digest([ascii(key)])[:6]})"
            for name, key in zip(names, keys)
        ]


def _submission(student: str, uploads: list[Upload], wanted: Wanted) -> Submission:
    last = latest(uploads)
    read = _read_downloads if last.origin.platform else _read_plain
    submission = read(student, uploads, wanted)
    if not submission.problem and not submission.files[submission.entry].strip():
        problem = f"{submission.origin.path} is empty. The {SOLVER} that has the work is needed."
        submission = replace(submission, files={}, problem=problem)
    origin = replace(
        last.origin,
        id=readable(last.origin.id),
        name=readable(last.origin.name),
        email=readable(last.origin.email),
        late=any(upload.origin.late for upload in uploads),
        commit=commit_of(last.node) if isinstance(last.node, Folder) else "",
        path=submission.origin.path or (last.node.path if last.node else ""),
    )
    choices = tuple(map(readable, filter(None, (last.note, *submission.choices))))
    return replace(submission, origin=origin, choices=choices, problem=readable(submission.problem))


def _read_downloads(student: str, uploads: list[Upload], wanted: Wanted) -> Submission:
    """A student may be in two downloads, which need not even be of the same assignment."""
    downloads: dict[str, list[Upload]] = {}
    for upload in uploads:
        downloads.setdefault(upload.download, []).append(upload)
    readings = [_read_attempts(student, each, wanted) for each in downloads.values()]
    return _agreed(readings, [name or "the loose files" for name in downloads])


def _agreed(readings: list[Submission], sources: list[str]) -> Submission:
    first, *others = readings
    if not others:
        return first
    names = " and ".join(sources)
    if not all(same_code(other.files, first.files) for other in others):
        problem = f"{names} both hold work under this name, and they differ. Only one can count."
        return Submission(first.student, problem=problem)
    return replace(first, choices=(f"{names} hold the same code.", *first.choices))


def _read_attempts(student: str, uploads: list[Upload], wanted: Wanted) -> Submission:
    try:
        folder, notes = files_that_count(uploads, wanted)
    except Refusal as refusal:
        return Submission(student, problem=str(refusal))
    submission = read_folder(student, folder, wanted)
    return replace(submission, choices=(*notes, *submission.choices))


def _read_plain(student: str, uploads: list[Upload], wanted: Wanted) -> Submission:
    """NAME.py, NAME.zip and NAME/ may all be there. They are never mixed, so they must agree."""
    work = [upload for upload in uploads if may_be_code(upload)] or uploads[:1]
    readings = [_read_alone(student, upload, wanted) for upload in work]
    return _agreed(readings, [upload.node.path if upload.node else upload.entry for upload in work])


def _read_alone(student: str, upload: Upload, wanted: Wanted) -> Submission:
    node = upload.node
    if isinstance(node, Barred) or (isinstance(node, File) and code_stem(upload.name)):
        return read_file(student, (upload.name, node), Place((folder_of({}),)), wanted)
    return _read_attempts(student, [upload], wanted)
