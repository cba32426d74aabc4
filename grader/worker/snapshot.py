"""Puts a loaded submission back as it was, so that its top-level code need not run for each case.

It knows Python's containers, functions and plain classes. Anything else could hold state that it
cannot see, and then there is no snapshot.
"""

import gc
import re
import types
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from itertools import repeat
from typing import Any

from .standins import StandIn

Undo = Callable[[], object]
CONSTANTS = {int, float, complex, bool, str, bytes, range, object, type(None), re.Pattern, StandIn}
CONSTANTS |= {types.ModuleType, types.GenericAlias, type(int | str), types.GetSetDescriptorType}
CONSTANTS |= {types.WrapperDescriptorType, types.MethodDescriptorType}
# These never change, though what they refer to may.
HOLDERS = {
    types.MethodType,
    types.BuiltinFunctionType,
    staticmethod,
    classmethod,
    property,
    partial,
}
CONTAINERS = (OrderedDict, dict, list, deque, bytearray, set)
PLAIN_BASES = {object, int, float, str, tuple, frozenset, defaultdict, types.SimpleNamespace}
PLAIN_MODULES = {"abc", "collections.abc", "collections", "enum", "typing"}
PYTHONS_OWN = {"__builtins__", "__spec__", "__loader__", "_abc_impl"}
PYTHONS_OWN |= {"__dataclass_fields__", "__dataclass_params__"}
CACHED = type(cache(len))


class _Unknown(Exception):
    pass


def take(modules: Collection[types.ModuleType]) -> list[Undo] | None:
    snapshot = _Snapshot({module.__name__ for module in modules})
    try:
        snapshot.save_all(map(vars, modules))
    except (_Unknown, MemoryError):
        return None
    return snapshot.undos


class _Snapshot:
    def __init__(self, own_modules: set[str]) -> None:
        self.own_modules = own_modules
        self.lists: list[list[object]] = []
        self.list_copies: list[list[object]] = []
        self.dicts: list[dict[object, object]] = []
        self.dict_copies: list[dict[object, object]] = []
        self.undos: list[Undo] = [self._refill_plain]

    def save_all(self, roots: Iterable[object]) -> None:
        pending, seen = list(roots), dict[int, object]()
        while pending:
            value = pending.pop()
            if id(value) not in seen:
                seen[id(value)] = value
                pending += [each for each in self._save(value) if type(each) not in CONSTANTS]

    def _refill_plain(self) -> None:
        """In passes of C, since a table may have a list for every cell."""
        deque(map(dict.clear, self.dicts), maxlen=0)
        deque(map(dict.update, self.dicts, self.dict_copies), maxlen=0)
        deque(map(list.__setitem__, self.lists, repeat(slice(None)), self.list_copies), maxlen=0)

    def _save(self, value: Any) -> Any:
        """Saves this one object, and gives those that it refers to."""
        kind = type(value)
        if kind is tuple:
            return value
        if kind is list:
            self.lists.append(value)
            self.list_copies.append(value.copy())
            return () if CONSTANTS.issuperset(map(type, value)) else value
        if kind is dict:
            self.dicts.append(value)
            self.dict_copies.append(value.copy())
            return [*value, *_own_values(value)]
        if kind is types.FunctionType:
            keywords = value.__kwdefaults__
            return [value.__defaults__, keywords, value.__closure__, vars(value)]
        if kind is types.CellType:
            return self._save_cell(value)
        if issubclass(kind, type):
            return self._save_class(value) if value.__module__ in self.own_modules else ()
        if kind in HOLDERS:
            return gc.get_referents(value)
        if kind is CACHED and not value.cache_info().currsize:
            self.undos.append(value.cache_clear)
            return [value.__wrapped__]
        if (
            kind.__module__ in ("typing", "logging", "__future__")
            or kind.__name__ == "_tuplegetter"
        ):
            return ()  # no search keeps its state in these
        if not all(map(self._is_plain, kind.__mro__)):
            raise _Unknown
        return [kind, getattr(value, "__dict__", None), *self._save_contents(value)]

    def _is_plain(self, kind: type) -> bool:
        if kind in PLAIN_BASES or kind in CONTAINERS:
            return True
        is_python = kind.__module__ in self.own_modules or kind.__module__ in PLAIN_MODULES
        return is_python and not vars(kind).get("__slots__")

    def _save_contents(self, value: Any) -> Iterable[object]:
        # The built-in type's own methods: a subclass may have replaced them.
        base: Any = next((each for each in CONTAINERS if isinstance(value, each)), None)
        if base is None:
            return gc.get_referents(value) if isinstance(value, tuple | frozenset) else ()
        if issubclass(base, dict):
            items = dict(base.items(value))
            self.undos.append(partial(_refill, base, value, items))
            return [*items, *_own_values(items), getattr(value, "default_factory", None)]
        contents = list(base.__iter__(value))
        self.undos.append(partial(_refill, base, value, contents))
        return contents

    def _save_cell(self, cell: types.CellType) -> Iterable[object]:
        contents = gc.get_referents(cell)  # empty if its variable is not set yet
        if not contents:
            raise _Unknown
        self.undos.append(partial(setattr, cell, "cell_contents", contents[0]))
        return contents

    def _save_class(self, kind: type) -> Iterable[object]:
        attributes = dict(vars(kind))
        self.undos.append(partial(_reset_class, kind, attributes))
        return [type(kind), *kind.__bases__, *_own_values(attributes)]


def _own_values(attributes: dict[Any, object]) -> list[object]:
    return [value for name, value in attributes.items() if name not in PYTHONS_OWN]


def _refill(base: Any, container: Any, contents: Any) -> None:
    if base is set and set.__eq__(container, set(contents)):
        return  # filling it again could change the order of its items
    base.clear(container)
    (base.update if hasattr(base, "update") else base.extend)(container, contents)


def _reset_class(kind: type, attributes: dict[str, object]) -> None:
    current = vars(kind)
    for name in current.keys() - attributes.keys():
        type.__delattr__(kind, name)
    for name, value in attributes.items():
        if name not in current or current[name] is not value:
            type.__setattr__(kind, name, value)
