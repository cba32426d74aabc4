"""Ends student code from inside the worker: a demo as it starts, or a loop that goes on and on."""

import sys
import threading
from collections.abc import Callable, Collection, Container, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NoReturn

Tracer = Callable[[FrameType, str, Any], Any]
IS_FUNCTION = 1  # the code flag that a class body and a module lack
THREAD_START = 0.1  # seconds: a demo may be in a thread that nobody waits for
MOST_ROWS = 100  # of a demo's maze: a larger matrix is a table
CELLS_SEEN = 12  # of a maze's rows and columns: enough to tell it from a table of moves
OWN_THREADS: set[threading.Thread] = set()  # those that ran before any student code did

_wait = threading.Condition.wait


class Stop(KeyboardInterrupt):
    """Libraries such as unittest let this through, and `syntax` makes a bare `except` do so."""


class Demo(Stop):
    pass


class WantsInput(Stop):
    pass


class OutOfSteps(Stop):
    pass


class DemoWatch:
    """A demo must not run: it could leave cells in a global `visited`, and fail a right search."""

    def __init__(self, paths: Container[str], graded: Collection[str]) -> None:
        self.paths = paths
        self.graded = graded
        self.is_on = False  # a thread keeps its tracer after the statement that started it
        self.has_begun = False

    @contextmanager
    def ending_demos(self) -> Iterator[None]:
        tracer, was_on, threads = sys.gettrace(), self.is_on, set(threading.enumerate())
        self.is_on, self.has_begun = True, False
        sys.settrace(self._on_call)
        threading.settrace(self._on_call)
        try:
            yield
            for thread in set(threading.enumerate()) - threads:
                thread.join(THREAD_START)
            if self.has_begun:  # in a thread, or under code that caught the exception
                raise Demo
        finally:
            self.is_on, self.has_begun = was_on, False
            sys.setprofile(None)
            sys.settrace(tracer)
            threading.settrace(None)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if self.is_on and code.co_filename in self.paths and code.co_flags & IS_FUNCTION:
            given = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
            if code.co_name in self.graded or any(map(_is_maze, given)):
                self.has_begun = True
                sys.setprofile(self._trace_again)  # Python drops a tracer that raises
                raise Demo

    def _trace_again(self, frame: FrameType, event: str, argument: object) -> None:
        if sys.gettrace() is None:
            sys.settrace(self._on_call)
            sys.setprofile(None)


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
        return on_line if frame.f_code.co_filename in paths else None

    def on_line(frame: FrameType, event: str, argument: object) -> Tracer:
        nonlocal budget
        budget -= 1
        if budget < 0 and event == "line":  # a generator that is being closed would swallow it
            give_up()
        return on_line

    sys.settrace(on_call)


def wait_or_give_up(condition: threading.Condition, timeout: float | None = None) -> bool:
    """`Condition.wait`, for student code: no clock is needed to tell that it will never return."""
    if waits_for_ever(sys._getframe()):
        give_up()
    return _wait(condition, timeout)


def waits_for_ever(frame: FrameType) -> bool:
    """As in `get` on an empty Queue, with no other thread to fill it."""
    is_waiting = frame.f_code is wait_or_give_up.__code__ and frame.f_locals["timeout"] is None
    return is_waiting and not stray_threads()


def stray_threads() -> set[threading.Thread]:
    """Those that student code started."""
    return set(threading.enumerate()) - OWN_THREADS


def give_up() -> NoReturn:
    raise OutOfSteps
