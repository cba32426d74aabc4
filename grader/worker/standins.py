"""Stand-ins for the names that a skipped statement would have set, such as colorama's `Fore`.

Code that only draws or prints with one goes on. Code that needs its value fails, and is told why.
"""

from types import FunctionType
from typing import Any, NoReturn

from .crashes import describe
from .stops import OutOfSteps


class Skip:
    """A top-level statement that did not run to its end."""

    def __init__(self, path: str, line: int, reason: str, error: BaseException | None) -> None:
        self.path = path
        self.line = line
        self.reason = reason
        self.error = error
        self.was_missed = False  # whether the call under way has used one of its stand-ins

    def explain(self, name: str) -> str:
        return f"{name} comes from {self.path} line {self.line}, which was skipped: {self.reason}"


class NoValue(NameError):
    def __init__(self, name: str, skip: Skip) -> None:
        super().__init__(skip.explain(name))
        self.skip = skip


def reason_for(error: BaseException) -> str:
    if isinstance(error, NoValue):
        return error.skip.reason
    if isinstance(error, SystemExit):
        return "it exits"
    if isinstance(error, OutOfSteps):
        return "it waits for ever"
    return "it waits for input" if isinstance(error, EOFError) else describe(error)


class StandIn(str):
    """It is empty text, so that it can be printed, joined and formatted."""

    __origin__: tuple[str, Skip, bool]  # its name, its statement, and whether a call returned it

    def __getattribute__(self, name: str) -> Any:
        return super().__getattribute__(name) if name.startswith("__") else _another(self)

    def __call__(self, *arguments: object, **options: object) -> object:
        is_decorator = len(arguments) == 1 and isinstance(arguments[0], FunctionType | type)
        result = _another(self, is_result=True)
        return arguments[0] if is_decorator else result

    def __getitem__(self, key: object) -> "StandIn":
        return _another(self, is_result=True)

    def __setitem__(self, key: object, value: object) -> None:
        _another(self)

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()

    def __enter__(self) -> "StandIn":
        return _another(self)

    def __exit__(self, *exception: object) -> None:
        pass

    def __bool__(self) -> bool:
        """An option such as `verbose` is off. What a call would have returned cannot be guessed."""
        _another(self)
        return refuse(self) if self.__origin__[2] else False

    def __eq__(self, other: object) -> bool:
        _another(self)
        return False if type(other) is str else refuse(self)

    def __add__(self, other: object) -> str:
        _another(self)
        return other if isinstance(other, str) else refuse(self)

    __radd__ = __add__

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def stand_in(name: str, skip: Skip, is_result: bool = False) -> StandIn:
    value = StandIn()
    value.__origin__ = (name, skip, is_result)
    return value


def refuse(value: StandIn, *arguments: object) -> NoReturn:
    name, skip, _ = value.__origin__
    skip.was_missed = True
    raise NoValue(name, skip)


def _another(value: StandIn, is_result: bool = False) -> StandIn:
    name, skip, was_result = value.__origin__
    skip.was_missed = True
    return stand_in(name, skip, is_result or was_result)


_NEEDS_A_VALUE = (
    "iter next reversed len contains int float index neg abs lt le gt ge sub rsub mul rmul "
    "truediv rtruediv floordiv rfloordiv mod pow and rand"
)
for _name in _NEEDS_A_VALUE.split():
    setattr(StandIn, f"__{_name}__", refuse)
