"""Ends student code from inside the worker: a demo as it starts, or a loop that goes on and on."""

import sys
import threading
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NoReturn

Tracer = Callable[[FrameType, str, Any], Any]
WAIT = threading.Condition.wait.__code__
THREAD_START = 0.1  # seconds: a demo may be in a thread that nobody waits for
MOST_ROWS = 100  # of a demo's maze: a larger matrix is a table
CELLS_SEEN = 12  # of a maze's rows and columns: enough to tell it from a table of moves


class Stop(KeyboardInterrupt):
    """Libraries such as unittest let this through, and `syntax` makes a bare `except` do so."""


class Demo(Stop):
    pass


class WantsInput(Stop):
    pass


class OutOfSteps(Stop):
    pass


@contextmanager
def ending_demos(paths: Container[str], graded: Collection[str]) -> Iterator[None]:
    """A demo must not run: it could leave cells in a global `visited`, and fail a right search."""

    has_begun = False

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        nonlocal has_begun
        code = frame.f_code
        if code.co_filename in paths:
            given = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
            if code.co_name in graded or any(map(_is_maze, given)):
                has_begun = True
                raise Demo

    outer, threads = sys.gettrace(), set(threading.enumerate())
    sys.settrace(on_call)
    threading.settrace(on_call)
    try:
        yield
        for thread in set(threading.enumerate()) - threads:
            thread.join(THREAD_START)
    finally:
        sys.settrace(outer)
        threading.settrace(None)
    if has_begun:  # in a thread, or under code that caught the exception
        raise Demo


def _is_maze(value: Any) -> bool:
    if type(value) not in (list, tuple) or not 0 < len(value) <= MOST_ROWS:
        return False
    rows = value[:CELLS_SEEN]
    if any(type(row) not in (list, tuple) or not row for row in rows):
        return False
    cells = [cell for row in rows for cell in row[:CELLS_SEEN]]
    is_digits = all(type(cell) is int and cell in (0, 1) for cell in cells)
    return is_digits or all(type(cell) is str and len(cell) == 1 for cell in cells)


def limit_steps(budget: int, paths: Container[str]) -> None:
    """A budget of executed lines stops an endless loop on a tiny maze without any waiting."""

    def on_call(frame: FrameType, event: str, argument: object) -> Tracer | None:
        if waits_for_ever(frame):
            give_up()
        return on_line if frame.f_code.co_filename in paths else None

    def on_line(frame: FrameType, event: str, argument: object) -> Tracer:
        nonlocal budget
        budget -= 1
        if budget < 0:
            give_up()
        return on_line

    sys.settrace(on_call)


def waits_for_ever(frame: FrameType) -> bool:
    """As in `get` on an empty Queue, with no other thread to fill it."""
    is_waiting = frame.f_code is WAIT and frame.f_locals["timeout"] is None
    return is_waiting and threading.active_count() == 1


def give_up() -> NoReturn:
    raise OutOfSteps
