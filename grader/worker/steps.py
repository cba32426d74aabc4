"""A budget of executed lines: stops an endless loop on a tiny maze without waiting for a clock."""

import sys
from collections.abc import Container
from threading import Condition, active_count
from types import FrameType
from typing import Any

WAIT = Condition.wait.__code__


class OutOfSteps(BaseException):
    pass


def limit_steps(budget: int, paths: Container[str]) -> None:
    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code is WAIT and frame.f_locals["timeout"] is None and active_count() == 1:
            raise OutOfSteps  # as in `get` on an empty Queue: nobody is left to wake it
        return on_line if frame.f_code.co_filename in paths else None

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal budget
        budget -= 1
        if budget < 0:
            raise OutOfSteps
        return on_line

    sys.settrace(on_call)
