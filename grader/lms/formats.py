"""Downloads, exports and uploads, in terms that fit every LMS."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from grader.intake.submission import Origin, Submission
from grader.intake.tree import Entries, Node
from grader.lms.table import Row


class Upload(Struct, frozen=True):
    """One entry of a download, once a platform has said whose it is."""

    entry: str  # its name in the download
    student: str  # uploads with the same student and origin id make one submission
    origin: Origin
    node: Node | None  # None if it only shows that something was handed in
    name: str = ""  # as the student called it; empty for a folder that holds the student's files
    attempt: str = ""  # tells attempts apart; origin.submitted_at orders them
    adds_to_earlier: bool = False  # whether the files of earlier attempts still count
    may_be_chance: bool = False  # whether a student's own file could have a name of this shape
    note: str = ""
    download: str = ""  # the folder or zip it came in, where that lies among other things


class Column(Struct, frozen=True):
    """An assignment in an export."""

    index: int
    title: str
    id: str = ""
    points: str = ""  # as the export spells them
    unusable: str = ""  # why marks cannot go here, and the remedy


class Entry(Struct, frozen=True):
    """A student on the roster."""

    cells: Row
    id: str  # as the same platform's downloads give it
    name: str
    aliases: tuple[str, ...]  # student number, username, email
    group: str = ""  # as the same platform's downloads spell it
    status: str = ""  # of the submission, in the LMS's words
    submitted_at: str = ""
    locked: bool = False
    is_dummy: bool = False  # an account with which staff try out the course


class Sheet(Struct, frozen=True):
    """An export, and what the import that takes it back will accept."""

    platform: str
    header: Row
    columns: tuple[Column, ...]
    roster: tuple[Entry, ...]
    needed: tuple[int, ...]  # the columns that the import needs before the assignment's, in order
    closing: tuple[int, ...] = ()  # and after it
    labels: tuple[int, ...] = ()  # needed columns that the import does not match rows by
    preamble: tuple[Row, ...] = ()  # rows to repeat under the header
    separators: str = ","
    quote_all: bool = False
    groups_digits: bool = True  # whether 1,000 may be a thousand
    skips_excess: bool = False  # the import skips a grade above the maximum, in silence
    no_grade: str = "-?"  # a pattern for the cell of a student who has no grade yet
    excused: str = ""  # the cell of an excused student, where the import takes it back
    locked: str = ""  # the cell of a grade that cannot be changed


class Mark(Struct, frozen=True):
    student: str
    origin: Origin
    score: float | None  # None leaves the gradebook as it is
    max_score: float
    late_penalty: bool = False  # whether points have been taken off for lateness


class Match(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()  # several for a group, or for namesakes
    doubt: str = ""  # why the mark goes to none of them


class Feedback(Struct, frozen=True):
    page: bytes
    text: str


Find = Callable[[str, str], tuple[Entry, ...]]  # the rows with this "id" or "group"


class Platform(Struct, frozen=True):
    name: str  # as in Origin.platform
    # Yields the entries that it recognises. It is given the export if that is its own.
    uploads: Callable[[Entries, Sheet | None], Iterable[Upload]]
    # The rows of its own export that a submission belongs to; None to go by names and aliases.
    match: Callable[[Origin, Find], Match] | None = None
    # Adds what a row of its export says about the submission.
    annotate: Callable[[Submission, Entry], Submission] | None = None
    # A file's name and content in feedback.zip; None if it cannot reach this student.
    feedback: Callable[[Origin, Feedback], tuple[str, bytes] | None] = lambda origin, files: None
    grades_go: str = ""  # where staff upload the gradebook
    feedback_goes: str = ""  # and feedback.zip; empty if there is nowhere
    # What to know before uploading these marks.
    cautions: Callable[[Sequence[Mark]], Iterable[str]] = lambda marks: ()


def student_name(name: str, platform_id: str) -> str:
    """The id keeps namesakes apart, whoever else is or later joins the class."""
    return "-".join(part for part in (name.strip(), platform_id) if part)
