"""The one result type. Every report is a pure function of it, and all of it is safe to show
the student: of a hidden case it holds only the group and the verdict."""

from typing import Any, Literal

from msgspec import Struct

from grader.course.bank import AnswerKind
from grader.frame import Frame
from grader.mazes.maze import Cell
from grader.trace import Trace

Verdict = Literal[
    "passed",
    "wrong_answer",
    "bad_format",
    "crashed",
    "over_limit",
    "not_attempted",
    "skipped",
    "grader_error",
]
Points = int | float


class CaseResult(Struct, frozen=True, omit_defaults=True):
    name: str
    verdict: Verdict
    hidden: bool = False
    message: str = ""
    credit: float = 0  # the share of its points that a near miss keeps

    @property
    def has_failed(self) -> bool:
        """A case is skipped only after another of its group has failed."""
        return self.verdict not in ("passed", "skipped")


class GroupResult(Struct, frozen=True):
    name: str
    score: Points | None
    max_score: Points
    cases: tuple[CaseResult, ...]
    about: str = ""  # what it tests, in a beginner's words
    reason: str = ""  # why points were kept or lost, in one line

    @property
    def first_failure(self) -> CaseResult | None:
        return next((case for case in self.cases if case.has_failed), None)

    @property
    def is_full(self) -> bool:
        """Another group's answers can cost it points, though all of its own cases pass."""
        return self.score == self.max_score and not self.first_failure


class Diagnosis(Struct, frozen=True):
    name: str
    hint: str


class Example(Struct, frozen=True):
    """One call, with all that is needed to draw it."""

    maze: list[list[int]]  # 0 is open and 1 is a wall; empty if the call takes no maze
    start: Cell
    end: Cell | None
    expected: Any
    got: Any
    verdict: Verdict
    message: str
    call: str  # a Python expression that repeats it
    answer_kind: AnswerKind
    case: str = ""  # its name, if it is in the bank
    wrong_cell: Cell | None = None
    frames: tuple[Frame, ...] = ()
    printed: str = ""
    is_printed_cut: bool = False
    command: str = ""  # the shell command that repeats it
    is_expected_known: bool = True  # a handout cannot solve a student's own maze
    trace: Trace | None = None
    wrong_step: int | None = None  # the index of the first wrong cell of a path, or wrong call
    goals: tuple[Cell, ...] = ()  # where there are several
    costs: list[list[int]] | None = None  # of entering each cell
    symbols: dict[str, str] = {}  # the course's own, for "wall", "open", "start" and "goal"
    marks: tuple[tuple[Cell, str], ...] = ()  # other symbols that stand on cells, such as keys
    asked: tuple[Cell, ...] = ()  # the cells that the search expanded, in order
    needed: tuple[Cell, ...] = ()  # those that the reference expanded
    calls: tuple[str, ...] = ()  # a sequence of calls: the answers then hold a value for each
    stdin: str = ""  # what a program was given to read


class Breach(Struct, frozen=True):
    """A rule about the code that was broken."""

    message: str
    frame: Frame | None = None
    points: Points = 0  # taken off the exercise; 0 if it is only flagged


class ExerciseResult(Struct, frozen=True):
    name: str
    score: Points | None
    max_score: Points
    groups: tuple[GroupResult, ...]
    diagnosis: Diagnosis | None
    smallest_failure: Example | None
    message: str = ""  # what went wrong, where there is no maze to show
    frames: tuple[Frame, ...] = ()  # where: the lines of a crash, or else the function's first
    diagnoses: tuple[Diagnosis, ...] = ()  # costliest first; `diagnosis` is the first of them
    breaches: tuple[Breach, ...] = ()

    @property
    def is_docked(self) -> bool:
        return any(breach.points for breach in self.breaches)

    @property
    def is_passed(self) -> bool:
        return not self.is_docked and not any(group.first_failure for group in self.groups)


class CodeError(Struct, frozen=True):
    """A part of the file that Python cannot read."""

    message: str
    frame: Frame


class ManualMark(Struct, frozen=True):
    name: str
    points: Points | None  # None until staff have marked it
    max_points: Points


class Adjustment(Struct, frozen=True):
    points: Points
    reason: str


class FinalMark(Struct, frozen=True, kw_only=True):
    """automatic + manual - late + adjustments = score, which is never below 0."""

    automatic: Points | None
    manual: tuple[ManualMark, ...] = ()
    late: Points = 0  # the points taken off
    late_reason: str = ""
    adjustments: tuple[Adjustment, ...] = ()
    comment: str = ""
    score: Points | None  # None while a part of the sum is missing
    max_score: Points


class Result(Struct, frozen=True, kw_only=True):
    format_version: Literal[1] = 1
    student: str
    course: str
    score: Points | None  # blank when it could not be graded; `problem` says why
    max_score: Points
    problem: str = ""
    is_grader_error: bool = False  # the problem is ours, not one of the files handed in
    provisional: bool = False  # from the public cases alone
    hidden_cases_not_run: int = 0
    sandbox: str = ""
    exercises: tuple[ExerciseResult, ...] = ()
    notes: tuple[str, ...] = ()
    errors: tuple[CodeError, ...] = ()
    flags: tuple[str, ...] = ()  # for staff to look at; the student may read them too
    final: FinalMark | None = None

    @property
    def is_passed(self) -> bool:
        return self.score is not None and all(each.is_passed for each in self.exercises)
