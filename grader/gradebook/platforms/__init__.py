"""The LMSs whose gradebooks are understood.

Each has a module, named as intake names the platform, with two functions: `sheet`, which gives
None for a header that is not its own, and `feedback_name`.
"""

from collections.abc import Sequence

from grader.gradebook.book import Row, Sheet
from grader.gradebook.platforms import blackboard, brightspace, canvas, moodle
from grader.intake.submission import Origin

_PLATFORMS = {
    "canvas": canvas,
    "brightspace": brightspace,
    "blackboard": blackboard,
    "moodle": moodle,
}


def recognise(header: Row, rows: Sequence[Row]) -> Sheet | None:
    sheets = (platform.sheet(header, rows) for platform in _PLATFORMS.values())
    return next(filter(None, sheets), None)


def feedback_name(origin: Origin) -> str | None:
    """The name in feedback.zip under which the LMS returns an HTML file to this student."""
    platform = _PLATFORMS.get(origin.platform)
    return platform.feedback_name(origin) if platform else None
