"""Reads the JSON that a worker claims is an answer, and describes values in Python's words."""

import re
from typing import Any

import msgspec

from grader.text import one_line
from grader.worker.answers import FOREIGN

MAX_DEPTH = 20
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
_AS_LISTS = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_decode = msgspec.json.Decoder(float_hook=lambda text: _whole(float(text))).decode


class Unreadable(Exception):
    pass


def read_answer(text: bytes) -> Any:
    try:
        value = _decode(text)
    except RecursionError:
        raise Unreadable("Your answer is nested too deeply.") from None
    except (msgspec.DecodeError, ValueError, OverflowError):
        raise Unreadable("Your answer holds something that JSON cannot.") from None
    if _is_too_deep(text):
        raise Unreadable("Your answer is nested too deeply.")
    return value


def show(value: Any, most: int = 70, cells: bool = False) -> str:
    """As the student would write it, and cut short. `cells` writes pairs as tuples."""

    def write(item: Any, depth: int) -> str:
        if isinstance(item, dict) and FOREIGN in item:
            return str(item[FOREIGN])[:most]
        if not isinstance(item, list):
            return repr(item)[: most + 1]
        parts, room = [], most
        for each in item:
            parts.append(write(each, depth + 1))
            if (room := room - len(parts[-1]) - 2) < -2:
                break
        is_cell = cells and depth > 0 and len(item) == 2 and not isinstance(item[0], list)
        return ("({})" if is_cell else "[{}]").format(", ".join(parts))

    return one_line(write(value, 0), most)


def _whole(number: float) -> int | float:
    """3.0 is 3, as in JSON Schema. A NumPy matrix holds floats unless told otherwise."""
    if abs(number) == float("inf"):
        raise OverflowError
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _is_too_deep(text: bytes) -> bool:
    """Of valid JSON. Each round removes the innermost lists and dicts."""
    brackets = _STRING.sub(b"", text).translate(_AS_LISTS, _NOT_BRACKETS)
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)
