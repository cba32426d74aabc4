"""What templates/replay.html needs to play a trace."""

import re

import msgspec
from markupsafe import Markup

from grader.result import Example, Result

FIELDS = ("maze", "start", "end", "goals", "costs", "marks", "wrong_cell", "verdict", "message")
# Each control's action, name and key, and its icon as an SVG path.
BUTTONS = (
    ("first", "First step", "Home", "M2 2h2v12H2zM14 2L5 8l9 6z"),
    ("back", "Step back", "Left arrow", "M10 1l2 2-5 5 5 5-2 2-7-7z"),
    ("play", "Play", "Space", "M4 2l10 6-10 6z"),
    ("forward", "Step forward", "Right arrow", "M6 1L4 3l5 5-5 5 2 2 7-7z"),
    ("last", "Last step", "End", "M12 2h2v12h-2zM2 2l9 6-9 6z"),
    ("enlarge", "Full screen", "F", "M1 1h6v2H3v4H1zM15 15H9v-2h4V9h2z"),
)


def data(example: Example) -> Markup:
    """JSON that is safe inside a script element."""
    values = {name: getattr(example, name) for name in FIELDS}
    values["frames"] = example.frames[-1:]
    values["trace"] = example.trace and msgspec.structs.replace(example.trace, listings=())
    text = msgspec.json.encode(values).decode()
    return Markup(re.sub("[<\x7f-\uffff]", lambda match: f"\\u{ord(match[0]):04x}", text))


def has_one(result: Result) -> bool:
    return any(each.smallest_failure and each.smallest_failure.trace for each in result.exercises)
