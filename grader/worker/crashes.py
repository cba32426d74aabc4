"""Describes an exception in the student's terms: their frames, and none of ours."""

import sys
from collections.abc import Container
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
    frames: dict[tuple[str, int, str], None] = {}
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        if code.co_filename in paths:
            frame = (code.co_filename, trace.tb_lineno or 1, code.co_name)
            frames.pop(frame, None)
            frames[frame] = None
        trace = trace.tb_next
    return list(frames)[-MAX_FRAMES:]


def is_unsupported(error: BaseException) -> bool:
    """Whether this is WASI lacking a module, a call or the stack that a native worker has."""
    if sys.platform != "wasi":
        return False
    if isinstance(error, AttributeError):
        return isinstance(error.obj, ModuleType) and error.obj.__name__ in PARTIAL_MODULES
    is_out_of_stack = isinstance(error, RecursionError) and "Stack overflow" in describe(error)
    is_left_out = isinstance(error, ImportError) and error.name in PARTIAL_MODULES
    return is_out_of_stack or is_left_out or hasattr(error, "exists_natively")
