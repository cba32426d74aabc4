"""Describes an exception in the student's terms: their frames, and none of ours."""

import sys
from collections.abc import Container
from traceback import walk_tb
from types import ModuleType

MAX_MESSAGE = 300
MAX_FRAMES = 4
# For demos only, and the same on every machine whether or not it has a screen.
SCREEN_MODULES = {"tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "antigravity"}
PARTIAL_MODULES = {"os", "signal"}  # WASI has only some of their functions


def error_name(error: BaseException) -> str:
    """Our own exceptions go by the name of the built-in one that they extend."""
    kinds = type(error).__mro__
    return next(kind.__name__ for kind in kinds if not kind.__module__.startswith(__package__))


def describe(error: BaseException) -> str:
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:  # its `__str__` is student code
        message = ""
    text = f"{error_name(error)}: {message}".removesuffix(": ")[:MAX_MESSAGE]
    return text.encode(errors="backslashreplace").decode()


def student_frames(error: BaseException, paths: Container[str]) -> list[tuple[str, int, str]]:
    """The innermost distinct frames, outermost first."""
    if isinstance(error, SyntaxError) and error.filename and error.filename in paths:
        return [(error.filename, error.lineno or 1, "")]
    frames: dict[tuple[str, int], str] = {}
    for frame, line in walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_filename in paths:
            place = code.co_filename, line or 1
            # A comprehension has a frame of its own, on the line of the function that holds it.
            frames[place] = frames.pop(place, code.co_name)
    return [(path, line, name) for (path, line), name in frames.items()][-MAX_FRAMES:]


def is_unsupported(error: BaseException) -> bool:
    """Whether this is WASI lacking a module, a call or the stack that a native worker has."""
    if sys.platform != "wasi":
        return False
    if isinstance(error, AttributeError):
        return isinstance(error.obj, ModuleType) and error.obj.__name__ in PARTIAL_MODULES
    is_out_of_stack = isinstance(error, RecursionError) and "Stack overflow" in describe(error)
    is_left_out = isinstance(error, ImportError) and error.name in PARTIAL_MODULES
    return is_out_of_stack or is_left_out or hasattr(error, "exists_natively")
