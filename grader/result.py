"""The one result type. Every report is a pure function of it, and all of it is safe to show
the student: of a hidden case it holds only the group and the verdict."""

from typing import Any, Literal

from msgspec import Struct

from grader.course.bank import AnswerKind
from grader.mazes.maze import Cell
from grader.sandbox.outcome import Frame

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


class GroupResult(Struct, frozen=True):
    name: str
    score: Points | None
    max_score: Points
    cases: tuple[CaseResult, ...]

    @property
    def first_failure(self) -> CaseResult | None:
        return next((case for case in self.cases if case.verdict != "passed"), None)


class Diagnosis(Struct, frozen=True):
    name: str
    hint: str


class Example(Struct, frozen=True):
    """One call, with all that is needed to draw it."""

    maze: list[list[int]]
    start: Cell
    end: Cell | None
    expected: Any
    got: Any
    verdict: Verdict
    message: str
    call: str  # a line of Python that repeats it
    answer_kind: AnswerKind
    case: str = ""  # its name, if it is in the bank
    wrong_cell: Cell | None = None
    frames: tuple[Frame, ...] = ()
    printed: str = ""


class ExerciseResult(Struct, frozen=True):
    name: str
    score: Points | None
    max_score: Points
    groups: tuple[GroupResult, ...]
    diagnosis: Diagnosis | None
    smallest_failure: Example | None
    message: str = ""  # what went wrong, where there is no maze to show
    frames: tuple[Frame, ...] = ()  # where: the lines of a crash, or else the function's first

    @property
    def is_passed(self) -> bool:
        return not any(group.first_failure for group in self.groups)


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

    @property
    def is_passed(self) -> bool:
        return self.score is not None and all(each.is_passed for each in self.exercises)
