"""Where in a download the class is: at its top, in a wrapper, in sections or in LMS downloads."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.helpers import Place
from grader.intake.names import code_stem, fold, is_archive, is_named_solver, is_zip
from grader.intake.reader import Reader
from grader.intake.search import Wanted, holds_solver
from grader.intake.single import read_file
from grader.intake.tree import Barred, File, Folder, Refusal
from grader.lms import uploads_in
from grader.lms.formats import Sheet, Upload

_MAX_WRAPPERS = 4
_MAX_SAMPLED = 8  # entries of a folder that are searched to tell what kind of folder it is
_SECTION_WORD = r"(section|sect?|secci[oó]n|se[cç][aã]o)([\W_\d].*|(?-i:[A-Z]))?"
_SECTION = re.compile(_SECTION_WORD, re.I)
_PERHAPS_A_SECTION = re.compile(
    r"(class|cohort|gr[ou]+p+[eo]?|lab|period|recitation|tut|tutorial|turma)([\W_]*\d+|[\W_]+\w)\w?"
    rf"|.*[\W_]{_SECTION_WORD}|(?-i:[A-Z])|(mon|tues|wednes|thurs|fri)day.*",
    re.I,
)
# What students call the parts and versions of their own work.
_WORK_WORDS = frozenset(
    """assignment attempt backup code copy draft ex exercise final first hw lab lib main maze mazes
    my new old part problem project py question search second solution solver src task test tests
    try version work""".split()  # noqa: SIM905
)


def may_be_work(upload: Upload) -> bool:
    if isinstance(upload.node, Barred) and "/" in upload.name:  # it lies outside the archive
        return False
    return not upload.name or is_archive(upload.name) or bool(code_stem(upload.name))


class Layout(Struct, frozen=True):
    wanted: Wanted
    sheet: Sheet | None
    encoding: str

    def uploads(self, download: Folder) -> list[Upload]:
        """One for each student's entry, however deep it lies."""
        top = self._unwrapped(download)
        found = [inner for each in top for inner in self._download_in(each, Reader()) or [each]]
        return list(self._without_sections(found))

    def _unwrapped(self, folder: Folder, wrappers: int = 0) -> list[Upload]:
        uploads = uploads_in(folder.entries(), self.sheet)
        work = list(filter(may_be_work, uploads))
        if len(work) != 1 or work[0].origin.platform or wrappers == _MAX_WRAPPERS:
            return uploads
        try:
            inner = self._opened(work[0], Reader())
            inside = self._unwrapped(inner, wrappers + 1) if inner else []
        except Refusal:  # it will be given as the cause in that student's row
            return uploads
        if inner and self._is_class(work[0], inner, inside):
            return inside + [upload for upload in uploads if upload is not work[0]]
        return uploads

    def _is_class(self, lone: Upload, folder: Folder, inside: list[Upload]) -> bool:
        """Otherwise the lone folder is the work of the only student."""
        if any(upload.origin.platform for upload in inside):
            return True
        solvers = [upload for upload in inside if is_named_solver(upload.name)]
        # Beside solver.py, a solver_old.py is its backup and not a classmate.
        others = (u for u in inside if not (solvers and "solver" in u.name.lower()))
        holders = list(islice(filter(self._holds_solver, others), 2))
        if any(self._imports_all(upload, folder, holders) for upload in solvers[:1] + holders):
            return False
        if len(holders) == 2:
            return True
        if solvers or is_archive(lone.name) or ".git" in folder.entries():
            return False
        return bool(holders) or sum(map(may_be_work, inside)) > 1

    def _download_in(self, upload: Upload, reader: Reader, wrappers: int = 0) -> list[Upload]:
        """The uploads of an LMS download that is, or is inside, this entry. Empty if none is."""
        folder, inside = self._inside(upload, reader) if wrappers < _MAX_WRAPPERS else (None, [])
        if not folder:
            return []
        marked = [each for each in inside if each.origin.platform]
        sample = islice(filter(may_be_work, marked), _MAX_SAMPLED)
        is_sure = not all(each.may_be_chance for each in marked)
        if is_sure or len({each.student for each in sample if self._holds_solver(each)}) > 1:
            return [replace(each, download=folder.path) for each in inside]
        deeper = [self._download_in(each, reader, wrappers + 1) for each in inside]
        if not any(deeper):
            return []
        return [inner for each, found in zip(inside, deeper) for inner in found or [each]]

    def _without_sections(self, uploads: list[Upload]) -> Iterator[Upload]:
        """A folder of several people's work is a section if its name says so, or if most are."""
        members = [self._members(upload) for upload in uploads]
        crowds = [inside for people, inside in members if people > 1]
        names = [fold(each.student) for inside in crowds for each in inside]
        # Classmates may all call their files alike, but sections have different students.
        most_are = len(crowds) > max(1, len(uploads) / 2) and len(set(names)) > 0.75 * len(names)
        for upload, (people, inside) in zip(uploads, members):
            name = upload.student
            if _PERHAPS_A_SECTION.fullmatch(name):
                is_section = people > 1 or len(crowds) >= len(uploads) / 2
            else:
                is_section = bool(_SECTION.fullmatch(name)) or (people > 1 and most_are)
            if people and is_section:
                note = f"Took {upload.entry} as a section, with a submission for each student."
                yield from (replace(each, note=note) for each in inside)
            else:
                yield upload

    def _members(self, upload: Upload) -> tuple[int, list[Upload]]:
        """How many people's work a folder seems to hold, counting up to two, and its uploads."""
        folder, inside = self._inside(upload, Reader())
        if not folder or ".git" in folder.entries():
            return 0, []
        sample = islice(filter(may_be_work, inside), _MAX_SAMPLED)
        holders = list(islice(filter(self._holds_solver, sample), 2))
        graded = set(re.findall(r"[a-z]+", " ".join(self.wanted.functions).lower()))
        for each in holders:
            words = set(re.findall(r"[^\W\d_]{2,}", each.student.lower()))
            is_number = sum(map(str.isdigit, each.student)) > 3 and not words
            is_a_part = words <= _WORK_WORDS | graded and not is_number
            if is_a_part or self._imports_all(each, folder, holders):
                return 0, []
        return len(holders), inside

    def _inside(self, upload: Upload, reader: Reader) -> tuple[Folder | None, list[Upload]]:
        """No folder for an entry that is plainly one student's, or that cannot be opened."""
        try:
            folder = None if upload.origin.platform else self._opened(upload, reader)
            inside = uploads_in(reader.entries(folder), self.sheet) if folder else []
        except (Refusal, InputError):  # the entry keeps a row of its own
            return None, []
        if any(is_named_solver(each.name) and not each.origin.platform for each in inside):
            return None, []
        return folder, inside

    def _opened(self, upload: Upload, reader: Reader) -> Folder | None:
        if isinstance(upload.node, File) and is_zip(upload.name):
            return reader.unzip(upload.node, self.encoding)
        return upload.node if isinstance(upload.node, Folder) else None

    def _holds_solver(self, upload: Upload) -> bool:
        node = upload.node
        return node is not None and holds_solver(upload.name or "work", node, self.wanted)

    def _imports_all(self, upload: Upload, folder: Folder, holders: list[Upload]) -> bool:
        """Whether the file is a solver with helpers, and there is no work apart from them."""
        if not isinstance(upload.node, File):
            return False
        files = read_file("", (upload.name, upload.node), Place((folder,)), self.wanted).files
        return len(files) > 1 and all(other is upload or other.name in files for other in holders)
