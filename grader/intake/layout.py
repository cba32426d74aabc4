"""Where in a download the class is: at its top, in a lone folder or zip, or in LMS downloads."""

from itertools import islice

from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.helpers import Place
from grader.intake.names import code_stem, is_archive, is_named_solver, is_zip
from grader.intake.platforms import recognise
from grader.intake.reader import Reader
from grader.intake.search import Wanted, holds_solver
from grader.intake.single import read_file
from grader.intake.tree import Barred, File, Folder, Refusal
from grader.intake.upload import Upload

_MAX_WRAPPERS = 4
_MIN_CANVAS_DIGITS = 3


def class_uploads(folder: Folder, wanted: Wanted) -> list[Upload]:
    return [
        inner
        for upload in _unwrapped(folder, wanted)
        for inner in _download_in(upload, wanted, Reader()) or [upload]
    ]


def _download_in(upload: Upload, wanted: Wanted, reader: Reader, wrappers: int = 0) -> list[Upload]:
    """The uploads of an LMS download that is, or is inside, this entry. Empty if there is none."""
    if upload.origin.platform or wrappers == _MAX_WRAPPERS:
        return []
    try:
        folder = _opened(upload, reader)
        inside = recognise(reader.entries(folder)) if folder else []
    except (Refusal, InputError):  # the entry keeps a row of its own
        return []
    if not folder or any(is_named_solver(u.name) and not u.origin.platform for u in inside):
        return []
    if _is_download(inside, wanted):
        return [replace(each, download=folder.path) for each in inside]
    deeper = [_download_in(each, wanted, reader, wrappers + 1) for each in inside]
    if not any(deeper):
        return []
    return [inner for each, found in zip(inside, deeper) for inner in found or [each]]


def _is_download(inside: list[Upload], wanted: Wanted) -> bool:
    """A student's own maze_10_10_big.txt or hw_3_1_final.py has the shape of a Canvas name."""
    if any(upload.origin.platform not in ("", "canvas") for upload in inside):
        return True
    solvers = [u for u in inside if u.origin.platform and _holds_solver(u, wanted)]
    return len({u.student for u in solvers}) > 1 or any(
        min(len(u.origin.id), len(u.origin.upload_id)) >= _MIN_CANVAS_DIGITS for u in solvers
    )


def _holds_solver(upload: Upload, wanted: Wanted) -> bool:
    return upload.node is not None and holds_solver(upload.name or "work", upload.node, wanted)


def _unwrapped(folder: Folder, wanted: Wanted, wrappers: int = 0) -> list[Upload]:
    uploads = recognise(folder.entries())
    work = [upload for upload in uploads if may_be_code(upload)]
    if len(work) != 1 or work[0].origin.platform or wrappers == _MAX_WRAPPERS:
        return uploads
    try:
        inner = _opened(work[0], Reader())
        inside = _unwrapped(inner, wanted, wrappers + 1) if inner else []
    except Refusal:  # it will be given as the cause in that student's row
        return uploads
    if inner and _is_class(work[0], inner, inside, wanted):
        return inside + [upload for upload in uploads if upload is not work[0]]
    return uploads


def may_be_code(upload: Upload) -> bool:
    if isinstance(upload.node, Barred) and "/" in upload.name:  # it lies outside the archive
        return False
    return not upload.name or is_archive(upload.name) or bool(code_stem(upload.name))


def _opened(upload: Upload, reader: Reader) -> Folder | None:
    if isinstance(upload.node, File) and is_zip(upload.name):
        return reader.unzip(upload.node)
    return upload.node if isinstance(upload.node, Folder) else None


def _is_class(lone: Upload, folder: Folder, inside: list[Upload], wanted: Wanted) -> bool:
    """Otherwise the lone folder is the work of the only student."""
    if any(upload.origin.platform for upload in inside):
        return True
    solvers = [upload for upload in inside if is_named_solver(upload.name)]
    # Beside solver.py, a solver_old.py is its backup and not a classmate.
    others = (u for u in inside if not (solvers and "solver" in u.name.lower()))
    holding = (u for u in others if _holds_solver(u, wanted))
    holders = list(islice(holding, 2))
    if any(_imports_all(upload, folder, holders) for upload in solvers[:1] + holders):
        return False
    if len(holders) == 2:
        return True
    if solvers or is_archive(lone.name) or ".git" in folder.entries():
        return False
    return bool(holders) or sum(map(may_be_code, inside)) > 1


def _imports_all(upload: Upload, folder: Folder, holders: list[Upload]) -> bool:
    """Whether the file is a solver with helpers, and there is no work apart from them."""
    if not isinstance(upload.node, File):
        return False
    files = read_file("", (upload.name, upload.node), Place((folder,)), Wanted.of(())).files
    return len(files) > 1 and all(other is upload or other.name in files for other in holders)
