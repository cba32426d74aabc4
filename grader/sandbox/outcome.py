"""What happened when a function was called. Whether that was right is for the judge."""

from typing import Literal

from msgspec import Struct

from grader.frame import Frame as Frame
from grader.mazes.maze import Cell

Limit = Literal["time", "idle", "memory", "size", "steps"]


class _Outcome(Struct, frozen=True, kw_only=True):
    message: str = ""
    frames: tuple[Frame, ...] = ()
    printed: str = ""
    asked: tuple[Cell, ...] = ()  # the cells whose successors the grader gave it, in order
    observed: bytes = b""  # JSON from the observer, if one was asked for
    lacking: str = ""  # what the code wanted that this sandbox, unlike `native`, does not have
    ends_worker: bool = False  # then the calls after it were not made


class Answered(_Outcome, frozen=True):
    answer: bytes  # JSON, or so the worker claims


class Crashed(_Outcome, frozen=True):
    error: str  # the type of the exception; empty if the worker itself died


class OverLimit(_Outcome, frozen=True):
    limit: Limit


class Missing(_Outcome, frozen=True):
    """There is no such function."""


Outcome = Answered | Crashed | OverLimit | Missing


def answer_of(outcome: Outcome) -> bytes:
    return outcome.answer if isinstance(outcome, Answered) else b""


def raised(outcome: Outcome, error: type[BaseException]) -> bool:
    return isinstance(outcome, Crashed) and outcome.error == error.__name__


def went_over(outcome: Outcome, *limits: Limit) -> bool:
    return isinstance(outcome, OverLimit) and outcome.limit in limits


def is_endless(outcome: Outcome) -> bool:
    return isinstance(outcome, OverLimit) or raised(outcome, RecursionError)
