"""One student's file, zip or folder as a submission."""

import os
from collections.abc import Collection
from pathlib import Path

from grader.errors import InputError
from grader.intake.disk import disk_file, disk_folder
from grader.intake.filenames import SOLVER, is_archive
from grader.intake.helpers import gather
from grader.intake.limits import Refusal
from grader.intake.names import readable
from grader.intake.reader import Reader
from grader.intake.search import Found, Search
from grader.intake.source import course_id
from grader.intake.submission import Origin, Submission
from grader.intake.tree import Barred, File, Folder, folder_of


def read_submission(
    path: Path, functions: Collection[str], exclude: Collection[Path] = ()
) -> Submission:
    """A file is the solver, with the helpers beside it; a folder or a zip is searched."""
    if not os.path.lexists(path):
        raise InputError(f"{path} does not exist. Name your {SOLVER}, or the folder that holds it.")
    if path.is_dir():
        return read_folder(readable(path.resolve().name), disk_folder(path, exclude), functions)
    student, file = readable(path.stem), disk_file(path)
    if is_archive(path.name):
        return read_folder(student, folder_of({readable(path.name).lstrip("."): file}), functions)
    return read_file(student, path.name, file, disk_folder(path.parent, exclude))


def read_file(student: str, name: str, file: File | Barred, beside: Folder) -> Submission:
    try:
        program = gather(name, file, beside, Reader())
    except Refusal as refusal:
        return Submission(student, problem=str(refusal))
    return _submission(student, Found(program))


def read_folder(student: str, folder: Folder, functions: Collection[str]) -> Submission:
    try:
        found = Search(functions).find(folder)
    except Refusal as refusal:
        return Submission(student, problem=str(refusal))
    return _submission(student, found)


def _submission(student: str, found: Found) -> Submission:
    program = found.program
    renamed = [
        f"Took {path} as the helper {key}."
        for key, path in program.helper_paths.items()
        if not path.endswith(key)
    ]
    return Submission(
        student,
        files=program.files,
        entry=program.entry,
        choices=(*found.choices, *renamed),
        flags=found.flags,
        course_id=course_id(program.files[program.entry]),
        origin=Origin(path=program.path),
    )
