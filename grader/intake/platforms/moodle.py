"""Moodle: `<name>_<participant number>_assignsubmission_file`, as a folder or as a prefix."""

import re
from collections.abc import Iterator

from grader.intake.submission import Origin
from grader.intake.tree import Entries
from grader.intake.upload import Upload, student_name

_ENTRY = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.S
)


def uploads(entries: Entries) -> Iterator[Upload]:
    for entry, node in entries.items():
        if match := _ENTRY.fullmatch(entry):
            origin = Origin("moodle", match["id"] or "", match["name"])
            yield Upload(entry, student_name(origin.name, origin.id), origin, node, match["file"])
