"""Watches which of some names a student's code really uses while it runs, and whether it recurses.

Names are matched by what a value is, not by what the student calls it: `from heapq import heappop
as take` is a use of `heapq`, and a variable called `queue` is not a use of that module.
"""

import dis
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

RECURSION = "recursion"
Place = tuple[str, int, str]  # file, line and function


class Observer:
    def __init__(
        self, files: Mapping[str, str], printed: object, names: list[list[str]], *unused: object
    ) -> None:
        self.files = files
        self.own_modules = {path.removesuffix(".py").replace("/", ".") for path in files}
        required, forbidden = names
        self.watched = {*required, *forbidden}
        self.reads_lines = bool(set(forbidden) - {RECURSION})  # which is slow
        self.calls: dict[str, int] = {}  # of anything by that name, the student's own included
        self.first_uses: dict[str, Place] = {}  # of what the student did not write, and recursion
        self.borrowed: dict[object, tuple[object, str]] = {}  # as in `self.pop = self.items.pop`

    def start(self) -> None:
        if self.reads_lines:
            threading.settrace(self._on_line)
            sys.settrace(self._on_line)
        threading.setprofile(self._on_call)
        sys.setprofile(self._on_call)

    def stop(self, error: BaseException | None) -> dict[str, Any]:
        is_whole = sys.getprofile() == self._on_call
        sys.setprofile(None)
        threading.settrace(None)
        threading.setprofile(None)
        return {"calls": self.calls, "first_uses": self.first_uses, "is_whole": is_whole}

    def _is_own(self, frame: FrameType | None) -> bool:
        return frame is not None and frame.f_code.co_filename in self.files

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        """Some uses are no call that Python reports, such as `deque()` or `math.inf`."""
        if not self._is_own(frame):
            return None
        self.own_modules.add(frame.f_globals.get("__name__", ""))
        if event == "line":
            for value in _values_on_line(frame):
                if isinstance(value, ModuleType):
                    self._note(frame, value.__name__, "", is_call=False)
                elif isinstance(value, type | FunctionType | BuiltinFunctionType):
                    self._note(frame, value.__module__, value.__qualname__, is_call=False)
        return self._on_line

    def _on_call(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "call":
            self._note_recursion(frame)
            self._note_python_call(frame)
        elif event == "c_call" and self._is_own(frame):
            self._note_builtin_call(frame, function)
        elif event == "return" and frame.f_code.co_name == "__init__" and self._is_own(frame):
            owner = frame.f_locals.get("self")
            for name, value in getattr(owner, "__dict__", {}).items():
                if isinstance(value, BuiltinFunctionType):
                    self.borrowed[value] = owner, name

    def _note_python_call(self, frame: FrameType) -> None:
        code, caller = frame.f_code, frame.f_back
        if not (caller and (self._is_own(frame) or self._is_own(caller))):
            return
        # To make an object, or to import a module, is not yet to work with it.
        if code.co_filename.startswith("<frozen importlib") or code.co_name == "__init__":
            return
        if code.co_argcount and code.co_varnames[0] == "self":
            self._note_method(caller, frame.f_locals.get("self"), code.co_name)
        else:
            name = code.co_qualname.rpartition("<locals>.")[2]
            self._note(caller, frame.f_globals.get("__name__"), name, is_call=True)

    def _note_builtin_call(self, frame: FrameType, function: BuiltinFunctionType) -> None:
        owner = function.__self__
        if owner is None or isinstance(owner, ModuleType):
            self._note(frame, function.__module__, function.__name__, is_call=True)
            return
        self._note_method(frame, owner, function.__name__)
        if function in self.borrowed:
            self._note_method(frame, *self.borrowed[function])

    def _note_method(self, frame: FrameType, owner: object, method: str) -> None:
        for module, name in _method_names(type(owner), method):  # type: ignore[arg-type]
            self._note(frame, module, name, is_call=True)

    def _note(self, frame: FrameType, module: str | None, name: str, *, is_call: bool) -> None:
        for found in self.watched & _names_for(module or "", name):
            self.calls[found] = self.calls.get(found, 0) + is_call
            if module not in self.own_modules and self._is_own(frame):
                self.first_uses.setdefault(found, _place(frame))

    def _note_recursion(self, frame: FrameType) -> None:
        # What `exec` or `eval` made is the student's too, but for the methods of a dataclass.
        code = frame.f_code
        is_from_text = code.co_filename == "<string>" and not code.co_name.startswith("__")
        if RECURSION not in self.watched or not (self._is_own(frame) or is_from_text):
            return
        if any(_is_same_function(frame, caller) for caller in _callers(frame)):
            self.calls[RECURSION] = self.calls.get(RECURSION, 0) + 1
            nearest = next(filter(self._is_own, _callers(frame)), frame)
            self.first_uses.setdefault(RECURSION, _place(nearest))


@cache
def _names_for(module: str, name: str) -> frozenset[str]:
    """Each way to name a thing or what holds it: collections, deque, collections.deque.pop, ..."""
    modules = module.lstrip("_").split(".")  # heapq's functions come from _heapq
    parts = name.split(".") if name else []
    spellings = (parts, modules + parts, modules[:1] + parts)
    return frozenset(".".join(each[:end]) for each in spellings for end in range(1, len(each) + 1))


@cache
def _method_names(kind: type, method: str) -> list[tuple[str, str]]:
    """With its module, under each base class, and under an alias such as `push = list.append`."""
    names = [name for name, value in vars(kind).items() if getattr(value, "__name__", "") == method]
    return [
        (base.__module__, f"{base.__name__}.{name}")
        for base in kind.__mro__
        for name in {method, *names}
    ]


def _values_on_line(frame: FrameType) -> Iterator[object]:
    scopes = (frame.f_locals, frame.f_globals, frame.f_builtins)
    for name, attribute in _loads_by_line(frame.f_code).get(frame.f_lineno, ()):
        value = next((scope[name] for scope in scopes if name in scope), None)
        yield value
        if isinstance(value, ModuleType):
            yield vars(value).get(attribute)


@cache
def _loads_by_line(code: CodeType) -> dict[int | None, list[tuple[str, str]]]:
    """The variables that each line reads, each with the attribute that it then takes, if any."""
    loads: dict[int | None, list[tuple[str, str]]] = {}
    steps = list(dis.get_instructions(code))
    for step, following in zip(steps, steps[1:]):
        is_read = step.opname.startswith(("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FAST", "LOAD_DEREF"))
        if is_read and isinstance(step.argval, str) and step.positions:
            attribute = following.argval if following.opname in ("LOAD_ATTR", "LOAD_METHOD") else ""
            loads.setdefault(step.positions.lineno, []).append((step.argval, attribute))
    return loads


def _callers(frame: FrameType) -> Iterator[FrameType]:
    while frame.f_back:
        frame = frame.f_back
        yield frame


def _is_same_function(frame: FrameType, other: FrameType) -> bool:
    """A decorator's wrappers share their code, and differ in the function that each encloses."""
    code = frame.f_code
    if code is not other.f_code or code.co_name == "<genexpr>":
        return False
    enclosed = ((frame.f_locals.get(name), other.f_locals.get(name)) for name in code.co_freevars)
    return all(mine is theirs for mine, theirs in enclosed if callable(mine))


def _place(frame: FrameType) -> Place:
    return frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name
