"""The platforms whose downloads are understood. Each has a module with one function, `uploads`."""

from grader.intake.platforms import blackboard, brightspace, canvas, gradescope, moodle, plain
from grader.intake.tree import Entries
from grader.intake.upload import Upload

# The most distinctive names first: each platform sees only what those before it left.
_PLATFORMS = (gradescope, moodle, blackboard, brightspace, canvas, plain)
_MAX_NAME = 500  # twice what a disk allows; it keeps the platforms' patterns quick


def recognise(entries: Entries) -> list[Upload]:
    left = {name: entries[name] for name in sorted(entries) if not name.startswith("._")}
    found = list(plain.uploads({n: left.pop(n) for n in list(left) if len(n) > _MAX_NAME}))
    for platform in _PLATFORMS:
        for upload in list(platform.uploads(left)):
            found.append(upload)
            left.pop(upload.entry, None)
    return found
