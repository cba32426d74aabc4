"""One student's file, zip or folder as a submission."""

import os
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path

from grader.errors import InputError
from grader.intake.helpers import Place, gather
from grader.intake.names import SOLVER, code_stem, is_archive, is_clutter, is_zip, readable
from grader.intake.reader import Named, Reader
from grader.intake.search import Found, Wanted, find_solver
from grader.intake.source import course_id, defines, has_work
from grader.intake.submission import Origin, Submission
from grader.intake.tree import Folder, Node, Refusal, disk_file, disk_folder, folder_of

_MAX_SHOWN = 50  # files and folders of a submission that cannot be graded


def read_submission(
    path: Path,
    functions: Collection[str],
    exclude: Collection[Path] = (),
    provided: Collection[str] = (),
) -> Submission:
    """A file is the solver, with the helpers that it imports; a folder or a zip is searched."""
    if not os.path.lexists(path):
        raise InputError(f"{path} does not exist. Name your {SOLVER}, or the folder that holds it.")
    wanted = Wanted.of(functions, provided)
    if path.is_dir():
        return read_folder(readable(path.resolve().name), disk_folder(path, exclude), wanted)
    student, file = readable(path.stem), disk_file(path)
    if is_archive(path.name):
        return read_folder(student, folder_of({readable(path.name).lstrip("."): file}), wanted)
    home = path.parent.resolve()
    place = Place((disk_folder(home.parent, exclude), disk_folder(home, exclude)), (home.name,))
    return read_file(student, (path.name, file), place, wanted)


def read_file(student: str, solver: Named, place: Place, wanted: Wanted) -> Submission:
    try:
        program = gather(solver, place, Reader(), wanted.provided)
    except Refusal as refusal:
        return Submission(student, problem=str(refusal))
    return _submission(student, Found(program), wanted)


def read_folder(student: str, folder: Folder, wanted: Wanted) -> Submission:
    try:
        found = find_solver(folder, wanted)
    except Refusal as refusal:
        return Submission(student, problem=str(refusal), found=_contents(folder))
    return _submission(student, found, wanted)


def _contents(folder: Folder) -> dict[str, str]:
    """The files nearest the top, for staff to choose among."""
    reader, contents = Reader(), dict[str, str]()
    entries: list[tuple[str, Node]] = [("", folder)]
    for name, node in islice(entries, _MAX_SHOWN):  # grows as folders are opened
        with suppress(Refusal):
            if not isinstance(node, Folder):
                contents[node.path] = ""
                if code_stem(name):
                    contents[node.path] = reader.source(name, node).text
                if not is_zip(name):
                    continue
                node = reader.unzip(node)
            entries += [each for each in sorted(node.entries().items()) if not is_clutter(each[0])]
    return contents


def _submission(student: str, found: Found, wanted: Wanted) -> Submission:
    program = found.program
    renamed = [
        f"Took {path} as the helper {key}."
        for key, path in program.paths.items()
        if key != program.entry and not path.endswith(key)
    ]
    doubts = _doubts(found)
    remedy = "If that cost points, put a corrected copy in overrides/."
    flags = [*found.flags, *(f"{doubt} {remedy}" for doubt in doubts)]
    if in_markdown := _in_markdown(found, wanted):
        flags.append(f"a Markdown cell, which never runs, holds {', '.join(in_markdown)}. {remedy}")
    return Submission(
        student,
        files=program.files,
        entry=program.entry,
        choices=(*found.choices, *renamed, *doubts),
        flags=tuple(flags),
        in_markdown=in_markdown,
        course_id=course_id(program.files[program.entry]),
        origin=Origin(path=program.path),
    )


def _doubts(found: Found) -> list[str]:
    """The ways in which the code may run otherwise here than it did for its author."""
    program = found.program
    garbled = [
        f"{program.paths[key]} is not UTF-8 text: bytes in line {line} of its code were replaced."
        for key, source in program.sources.items()
        if (line := source.garbled_line)
    ]
    unloaded = [
        f"{path} was handed in but not loaded, since no import leads to it."
        for path in found.unloaded
    ]
    return garbled + unloaded


def _in_markdown(found: Found, wanted: Wanted) -> tuple[str, ...]:
    sources = found.program.sources.values()
    return tuple(
        function
        for function in wanted.functions
        if any(defines(source.prose, function) for source in sources if source.prose)
        if not any(has_work(source.text, (function,)) for source in sources)
    )
