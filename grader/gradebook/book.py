"""A gradebook in terms that fit every LMS."""

from msgspec import Struct

from grader.intake.submission import Origin

Row = tuple[str, ...]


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
    group: str = ""
    locked: bool = False


class Sheet(Struct, frozen=True):
    """An export, as its platform's module understands it."""

    platform: str
    header: Row
    columns: tuple[Column, ...]
    roster: tuple[Entry, ...]
    needed: tuple[int, ...]  # the columns that the import needs before the assignment's, in order
    separators: str = ","  # that the import accepts
    labels: tuple[int, ...] = ()  # needed columns that the import does not match rows by
    preamble: tuple[Row, ...] = ()  # rows to repeat under the header
    closing: tuple[int, ...] = ()  # the columns that it needs after the assignment's
    quote_all: bool = False
    skips_excess: bool = False  # the import passes over a grade above the maximum, in silence
    groups_share_ids: bool = False  # an id in a download may be a group's, and equal a student's


class Gradebook(Struct, frozen=True):
    sheet: Sheet
    column: Column
    points: float
    separator: str
    encoding: str


class Mark(Struct, frozen=True):
    student: str
    origin: Origin
    score: float | None  # None leaves the gradebook as it is
    max_score: float


class Filled(Struct, frozen=True):
    content: bytes  # the file to upload
    changes: tuple[str, ...]  # existing grades that would change, and grades above the maximum
    absent: tuple[str, ...]  # roster entries with no submission
    unmatched: tuple[str, ...]  # submissions that were given no row, and why
    kept: tuple[str, ...]  # rows whose grade stays as it is despite a submission, and why
    written: int  # how many grades the upload holds
