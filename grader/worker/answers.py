"""Turns whatever a function returned into JSON, by value: no `__eq__` is ever asked."""

from collections.abc import Iterable, Mapping
from itertools import islice
from json import JSONEncoder, loads
from operator import index
from typing import Any

from .stops import Stop

FOREIGN = "$python"  # the key of an object that stands for a value that JSON cannot hold


class AnswerTooLarge(Stop):
    pass


class _Encoder(JSONEncoder):
    most_items = 0  # of one iterator, which may be endless

    def default(self, value: Any) -> object:
        if hasattr(value, "tolist"):  # NumPy values, arrays and memory views
            return value.tolist()
        if hasattr(value, "__index__"):
            return index(value)
        is_sequence = isinstance(value, Iterable) or hasattr(type(value), "__getitem__")
        if not is_sequence or isinstance(value, set | frozenset | Mapping | bytes):
            return _foreign(f"a {type(value).__name__} object") | _as_cell(value)
        items = list(islice(value, self.most_items + 1))
        if len(items) > self.most_items:
            raise AnswerTooLarge
        return items


_encoder = _Encoder(separators=(",", ":"))
encode = _encoder.encode


def encode_answer(answer: object, limit: int) -> str:
    _encoder.most_items = limit // 32
    try:
        text = encode(answer)
    except (TypeError, ValueError, RecursionError) as error:
        if _raised_by_student(error):  # a generator's body only runs now
            raise
        return encode(_foreign(_describe(answer, error)))
    if len(text) > limit:
        raise AnswerTooLarge
    if "N" in text or "I" in text:  # NaN and Infinity are not JSON
        return encode(loads(text, parse_constant=lambda name: _foreign(repr(float(name)))))
    return text


def _as_cell(value: object) -> dict[str, object]:
    """A student's own Point still fails the schema, but it may be a near miss."""
    names = getattr(value, "__dict__", None) or getattr(value, "__slots__", ())
    fields = [getattr(value, name, None) for name in islice(names, 2)]
    return {"fields": fields} if [*map(type, fields)] == [int, int] else {}


def _foreign(description: str) -> dict[str, object]:
    return {FOREIGN: description}


def _raised_by_student(error: Exception) -> bool:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    module = trace.tb_frame.f_globals.get("__name__") if trace else None
    return module not in (__name__, "json.encoder")


def _describe(answer: object, error: Exception) -> str:
    if isinstance(error, TypeError):
        return "a dict object"  # its keys are cells, or something else that JSON refuses
    if "digits" in str(error):
        return "a number with thousands of digits"
    return f"a {type(answer).__name__} that contains itself or is nested too deeply"
