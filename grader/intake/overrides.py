"""Files that staff put in place of a student's own, or add for a student who has no row."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.disk import disk_folder
from grader.intake.filenames import is_clutter
from grader.intake.limits import Refusal
from grader.intake.names import file_stem, fold
from grader.intake.platforms import plain
from grader.intake.students import read_students
from grader.intake.submission import Submission
from grader.intake.tree import Folder, Node


def with_overrides(
    submissions: list[Submission], location: Path, functions: Collection[str]
) -> list[Submission]:
    students = {submission.student: submission for submission in submissions}
    known = {fold(spell(name)): name for spell in (str, file_stem) for name in students}
    settled: dict[str, str] = {}
    for override in _read(location, functions):
        student = known.get(fold(override.student), override.student)
        if settled.setdefault(student, override.student) != override.student:
            raise InputError(
                f"{location} holds both {settled[student]} and {override.student} for one "
                "student. Remove one."
            )
        original = students.get(student)
        action = "in place of the download's" if original else "and not from the download"
        students[student] = replace(
            override,
            student=student,
            choices=(f"Took the files from {location.name}, {action}.", *override.choices),
            origin=(original or override).origin,
        )
    return list(students.values())


def _read(location: Path, functions: Collection[str]) -> list[Submission]:
    try:
        entries = disk_folder(location, path=location.name).entries()
        filled = {name: node for name, node in sorted(entries.items()) if not _is_empty(node)}
    except Refusal as refusal:
        raise InputError(f"The overrides in {location} cannot be used: {refusal}") from refusal
    return read_students(list(plain.uploads(filled)), functions)


def _is_empty(node: Node) -> bool:
    """A folder that has only been made ready must not wipe out a student's work."""
    return isinstance(node, Folder) and all(map(is_clutter, node.entries()))
