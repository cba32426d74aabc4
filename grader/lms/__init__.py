"""A class's download and its gradebook. Each LMS has one module, and is listed here."""

from collections.abc import Sequence

from grader.intake.tree import Entries
from grader.lms import blackboard, brightspace, canvas, gradescope, moodle, plain
from grader.lms.formats import Sheet, Upload
from grader.lms.table import Row

# For downloads, the most distinctive names first: each sees only what those before it left.
_BY_DOWNLOAD = (gradescope, moodle, blackboard, brightspace, canvas, plain)
_BY_HEADER = (canvas, brightspace, blackboard, moodle)
_MAX_NAME = 500  # twice what a disk allows; it keeps the platforms' patterns quick

PLATFORMS = {module.PLATFORM.name: module.PLATFORM for module in _BY_DOWNLOAD}


def uploads_in(entries: Entries, sheet: Sheet | None) -> list[Upload]:
    left = {name: entries[name] for name in sorted(entries) if not name.startswith("._")}
    found = list(plain.uploads({n: left.pop(n) for n in list(left) if len(n) > _MAX_NAME}, None))
    for platform in PLATFORMS.values():
        own_sheet = sheet if sheet and sheet.platform == platform.name else None
        for upload in list(platform.uploads(left, own_sheet)):
            found.append(upload)
            left.pop(upload.entry, None)
    return found


def sheet_of(header: Row, rows: Sequence[Row]) -> Sheet | None:
    return next(filter(None, (module.sheet(header, rows) for module in _BY_HEADER)), None)
