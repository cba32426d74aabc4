"""Files that staff put in place of a student's own, or add for a student who has no row."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from grader.errors import InputError
from grader.intake.names import file_stem, fold, is_clutter
from grader.intake.search import Wanted
from grader.intake.source import same_code
from grader.intake.submission import Submission
from grader.intake.tree import Folder, Node, Refusal, disk_folder
from grader.lms import plain
from grader.lms.students import read_students

_CLOSE = 0.85  # a slip of one letter in a name of seven
_MAX_NAMED = 3


def with_overrides(
    submissions: list[Submission], location: Path, wanted: Wanted
) -> list[Submission]:
    students = {submission.student: submission for submission in submissions}
    known = _spellings(submissions)
    settled: dict[str, str] = {}
    for override in _read(location, wanted):
        student = known.get(fold(override.student), override.student)
        if settled.setdefault(student, override.student) != override.student:
            raise InputError(
                f"{location} holds both {settled[student]} and {override.student} for one "
                "student. Remove one."
            )
        original = students.get(student)
        action = "in place of the download's" if original else "and not from the download"
        taken = _in_place_of(original, override) if original else _added(override, submissions)
        choice = f"Took the files from {location.name}, {action}."
        students[student] = replace(taken, choices=(choice, *taken.choices))
    return list(students.values())


def _spellings(submissions: Sequence[Submission]) -> dict[str, str]:
    """The student whom each folder name means. A name outranks someone else's id."""
    keys = {(fold(key), s.student) for s in submissions for key in (s.origin.id, *s.origin.aliases)}
    uses = Counter(key for key, _ in keys)
    ids = {key: student for key, student in keys if uses[key] == 1}
    names = {fold(spell(s.student)): s.student for spell in (str, file_stem) for s in submissions}
    return ids | names


def _in_place_of(original: Submission, override: Submission) -> Submission:
    """The download's work may have been handed in after the override was made."""
    flags = override.flags
    if not original.problem and not same_code(original.files, override.files):
        flags += (
            f"the override hides different work in the download: {original.origin.path}. "
            "If that is a resubmission, delete the override.",
        )
    origin = replace(original.origin, path=override.origin.path, commit=override.origin.commit)
    return replace(override, student=original.student, origin=origin, flags=flags)


def _added(override: Submission, submissions: Sequence[Submission]) -> Submission:
    close = [each.student for each in submissions if _resembles(override.student, each)]
    if not close:
        return override
    flag = (
        f"added as a new student, but may be meant for {' or '.join(close[:_MAX_NAMED])}. "
        "If so, rename its folder in overrides/."
    )
    return replace(override, flags=(*override.flags, flag))


def _resembles(name: str, other: Submission) -> bool:
    origin = other.origin
    theirs = [other.student, origin.name, origin.id, origin.email, origin.email.partition("@")[0]]
    ours, spellings = _words(name), [words for words in map(_words, theirs) if words]
    if ours and any({*ours} <= {*words} or {*words} <= {*ours} for words in spellings):
        return True
    return bool(get_close_matches("".join(ours), map("".join, spellings), cutoff=_CLOSE))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def _read(location: Path, wanted: Wanted) -> list[Submission]:
    try:
        entries = disk_folder(location, path=location.name).entries()
        filled = {name: node for name, node in sorted(entries.items()) if not _is_empty(node)}
    except Refusal as refusal:
        raise InputError(f"The overrides in {location} cannot be used: {refusal}") from refusal
    return read_students(list(plain.uploads(filled, None)), wanted, {})


def _is_empty(node: Node) -> bool:
    """A folder that has only been made ready must not wipe out a student's work."""
    return isinstance(node, Folder) and all(map(is_clutter, node.entries()))
