"""Copies a student's values into a table, in the form of grader.trace.Value.

Only built-in methods read them. A `__repr__`, a property or a generator is student code, and
running it could change what the search goes on to do.
"""

import marshal
import sys
from collections import deque
from collections.abc import Iterable
from enum import Enum
from functools import cache
from itertools import chain, islice
from types import GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any

MOST_ITEMS = 400  # of one container: every cell of a 20x20 maze
MOST_DEPTH = 5  # an object that holds a queue of paths of cells
MOST_TEXT = 60
LARGEST_INT = 1 << 53  # that JavaScript holds exactly
SCALARS = {int, float, bool, str, type(None)}
KINDS: dict[type, str] = {list: "list", deque: "list", tuple: "tuple", dict: "dict"}
KINDS |= {set: "set", frozenset: "set"}
# The objects of these packages, such as locks and loggers, hold nothing of the student's.
OPAQUE = sys.stdlib_module_names - {"types", "queue"} | {"grader"}


class Full(Exception):
    """The table has taken as much time, or as many bytes, as it may."""


class Values:
    """Equal values share one entry, so a step that changes one row of a matrix adds one row."""

    def __init__(self, effort: int, room: int) -> None:
        self.effort = effort  # about how many more items it may look at
        self.room = room  # about how many more bytes of JSON it may make
        self.table: dict[object, int] = {}
        self._seen: dict[tuple[bytes, type, int], int] = {}

    def index(self, value: Any, depth: int = 0) -> int:
        cls = type(value)
        if cls is int and abs(value) <= LARGEST_INT:
            return self.add(value)
        if cls in SCALARS:
            return self.add(scalar_text(value))
        if cls not in KINDS:
            if depth < MOST_DEPTH and _is_small_numpy(value):
                return self.index(value.tolist(), depth + 1)
            return self.add(self._entry(value, depth))
        try:
            # Most containers are as they were a line ago, and marshal finds that out quickly.
            key = marshal.dumps(list(value) if cls is deque else value), cls, depth
        except ValueError:  # it holds objects
            return self.add(self._entry(value, depth))
        self.spend(len(key[0]) // 500)
        if key not in self._seen:
            self._seen[key] = self.add(self._entry(value, depth))
        return self._seen[key]

    def add(self, entry: Any) -> int:
        if entry not in self.table:
            self.room -= 20 + 4 * len(entry[2]) if type(entry) is tuple else len(ascii(entry))
            self.table[entry] = len(self.table)
        return self.table[entry]

    def spend(self, effort: int) -> None:
        self.effort -= effort
        if self.effort < 0 or self.room < 0:
            raise Full

    def _entry(self, value: Any, depth: int) -> object:
        cls = type(value)
        base, label = container_base(value), cls.__name__[:MOST_TEXT]
        if depth > MOST_DEPTH:
            return "..."
        if base:
            size = base.__len__(value)
            parts = chain.from_iterable(dict.items(value)) if base is dict else base.__iter__(value)
            items = self._indices(parts, MOST_ITEMS * (2 if base is dict else 1), depth)
            label = "" if cls.__name__ == KINDS[base] else label
            return KINDS[base], label, items, max(0, size - MOST_ITEMS)
        fields = attributes(value)
        if issubclass(cls, Enum):
            return f"{label}.{fields.get('_name_')}"[:MOST_TEXT]
        if cls.__module__ == "queue" and "queue" in fields:  # the rest of a Queue is its locks
            fields = {"queue": fields["queue"]}
        elif not fields or str(cls.__module__).partition(".")[0] in OPAQUE:
            return f"<{label}>"
        return "object", label, self._indices(chain.from_iterable(fields.items()), 40, depth), 0

    def _indices(self, parts: Iterable[object], most: int, depth: int) -> tuple[int, ...]:
        kept = list(islice(parts, most))
        self.spend(len(kept) + 1)
        return tuple([self.index(part, depth + 1) for part in kept])


def _is_small_numpy(value: Any) -> bool:
    if type(value).__module__ != "numpy":
        return False
    numpy = sys.modules["numpy"]
    return issubclass(type(value), numpy.ndarray | numpy.number | numpy.bool_) and (
        value.size <= MOST_ITEMS
    )


def scalar_text(value: Any) -> str:
    if type(value) is int and abs(value) >> 128:
        return "<a huge number>"
    text = repr(value[: MOST_TEXT + 1] if type(value) is str else value)
    return text if len(text) <= MOST_TEXT + 2 else text[:MOST_TEXT] + "..."


def container_base(value: object) -> Any:
    """The built-in container that its class is, or derives from."""
    for base in type(value).__mro__:
        if base in KINDS:
            return base
    return None


def is_data(value: object) -> bool:
    return not callable(value) and type(value) is not ModuleType


def attributes(value: object) -> dict[str, Any]:
    """What an object stores, with the data that it shares through its class."""
    fields: dict[str, Any] = {}
    cls: Any = type(value)
    for name, holder in _holders(cls):
        if type(holder) is GetSetDescriptorType:
            fields |= holder.__get__(value)
        elif type(holder) is not MemberDescriptorType:
            fields[name] = vars(holder)[name]
        elif (stored := _slot(holder, value)) is not holder:
            fields[name] = stored
    return {name: each for name, each in fields.items() if type(name) is str and is_data(each)}


@cache
def _holders(cls: type) -> list[tuple[str, Any]]:
    """Where the attributes of its objects are kept: in a class, in a slot, or in `__dict__`."""
    shared: list[tuple[str, Any]] = []
    own: list[tuple[str, Any]] = []
    for base in reversed(cls.__mro__):
        for name, member in vars(base).items():
            if name == "__dict__" and type(member) is GetSetDescriptorType:
                own.append((name, member))
            elif name.startswith("__"):
                continue
            elif type(member) is MemberDescriptorType:
                own.append((name, member))
            elif type(member) in KINDS and not name.startswith("_"):
                shared.append((name, base))
    return shared + own


def _slot(slot: MemberDescriptorType, value: object) -> object:
    try:
        return slot.__get__(value)
    except AttributeError:  # not set yet
        return slot
