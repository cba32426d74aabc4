"""One entry of a download, once a platform has said whose it is."""

from msgspec import Struct

from grader.intake.submission import Origin
from grader.intake.tree import Node


class Upload(Struct, frozen=True):
    entry: str  # its name in the download
    student: str  # uploads with the same student and origin id make one submission
    origin: Origin
    node: Node | None  # None if it only shows that something was handed in
    name: str = ""  # as the student called it; empty for a folder that holds the student's files
    attempt: str = ""  # tells attempts apart; origin.submitted_at orders them
    adds_to_earlier: bool = False  # whether the files of earlier attempts still count
    note: str = ""
    download: str = ""  # the folder or zip it came in, where that lies among other things


def student_name(name: str, platform_id: str) -> str:
    """The id keeps namesakes apart, whoever else is or later joins the class."""
    return "-".join(part for part in (name.strip(), platform_id) if part)
