"""One student's work, as text, and where it came from."""

from msgspec import Struct


class Origin(Struct, frozen=True, omit_defaults=True):
    """What the download says about a submission. A field that it does not give is empty."""

    platform: str = ""  # the name of a module in lms/
    id: str = ""  # the platform's own id for the student or group
    name: str = ""
    email: str = ""
    late: bool = False  # by the platform's own deadline
    submitted_at: str = ""  # ISO 8601; only a time that the student could not have set
    commit: str = ""
    path: str = ""  # the solver's file, as the download names it
    upload_id: str = ""  # the id of an attachment, a folder or a submission that a group shares
    other_ids: tuple[str, ...] = ()  # further readings of the id that the roster has too
    upload_suffix: str = ""  # of that attachment's name
    marks_late: bool = False  # whether work that is not `late` is known to be on time
    attempts: tuple[str, ...] = ()  # if there are several, the times of those with files, in order
    team: str = ""  # the same for students who share one piece of work
    aliases: tuple[str, ...] = ()  # what else the student goes by: a username, number or email


class Submission(Struct, frozen=True):
    student: str  # unique in a class
    files: dict[str, str] = {}  # the solver and its helpers, by path from the solver's folder
    entry: str = "solver.py"  # which of the files is the solver
    problem: str = ""  # why it cannot be graded, and the remedy; its score stays blank
    found: dict[str, str] = {}  # with a problem, what was handed in: code or "", by path
    choices: tuple[str, ...] = ()  # what intake decided, a sentence each
    flags: tuple[str, ...] = ()  # reasons for staff to look, each with what to do; no penalty
    in_markdown: tuple[str, ...] = ()  # graded names that a notebook defines only in its prose
    course_id: str = ""  # of the handout it was made from, where it shows
    origin: Origin = Origin()
