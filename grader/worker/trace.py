"""Records a student's code as it runs, in the form of grader.trace.Trace.

Each step holds what changed among the variables in view: the function's own, its callers', and
the globals that the code names. What they mean on the maze is for the player to work out.
"""

import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .culprits import LoopFinder, crash_facts, endless_recursion, frames_of
from .stops import waits_for_ever
from .values import SCALARS, Full, Values, attributes, is_data

UNSET = -1
EFFORT_PER_STEP, BYTES_PER_STEP = 25, 50  # on average; the recording is cut when either runs out
LAST_STEP_WEIGHT = 200  # in ordinary steps: all that changed since the cut is new
MOST_VARIABLES = 60
MOST_NAME = 60
MOST_PRINTED = 4000
GENERATOR, FUNCTION = 0x20, 0x2  # flags of a code object
# Python calls these in the middle of a line, and they say nothing about the search.
INTERRUPTIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<lambda>"}
INTERRUPTIONS |= {"__eq__", "__hash__", "__lt__", "__repr__", "__str__"}


class Call(NamedTuple):
    function: int
    depth: int
    inherited: dict[str, Any]  # its callers' variables, apart from those that its own hide


class Observer:
    def __init__(
        self,
        files: Mapping[str, str],
        printed: Callable[[], str],
        most_steps: int,
        budget: int,
        give_up: Callable[[], object],
    ) -> None:
        """With a budget of lines, it calls `give_up` once they have run, and blames a loop."""
        self.files, self.give_up = files, give_up
        self.recording = Recording(files, printed, most_steps)
        self.loops = LoopFinder(files, budget) if budget else None
        self.is_needed = bool(most_steps or budget)

    def start(self) -> None:
        if self.is_needed:
            threading.settrace(self._on_call)
            sys.settrace(self._on_call)

    def stop(self, error: BaseException | None) -> dict[str, Any]:
        sys.settrace(None)
        threading.settrace(None)
        culprit = self.loops.culprit if self.loops else None
        if not culprit and isinstance(error, RecursionError):
            culprit = endless_recursion(frames_of(error, self.files))
        if not culprit and self.is_needed:
            self.recording.finish(error)
        facts = crash_facts(error, self.files) if error and not culprit else {}
        return {"trace": self.recording.as_trace(), "culprit": culprit, **facts}

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.loops and waits_for_ever(frame):
            self.loops.blame_waiting(frame)
            self.give_up()
        if frame.f_code.co_filename not in self.files or (self.recording.is_cut and not self.loops):
            return None
        return self._on_event(frame, event, argument)

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.recording.add(frame, event, argument)
        if not self.loops:
            frame.f_trace_lines = not self.recording.is_cut
        elif event == "line" and self.loops.is_out_of_lines(frame):
            self.give_up()
        return self._on_event


class Recording:
    def __init__(self, files: Mapping[str, str], printed: Callable[[], str], most: int) -> None:
        self.files, self.printed, self.most_steps = files, printed, most
        self.is_cut = False
        self.steps: list[tuple[str, int, int, int, int, int, dict[str, int]]] = []
        self.values = Values(EFFORT_PER_STEP * most, BYTES_PER_STEP * most)
        self.functions: dict[CodeType, int] = {}
        self.globals: dict[str, dict[str, Any]] = {}  # for each name, the module that has it
        self.calls: dict[FrameType, Call] = {}
        self.shown: dict[str, tuple[object, int]] = {}  # each variable's value, and its index
        self.latest: tuple[object, ...] = ()  # the frame, event and line of the latest event
        self.raised: tuple[object, int] = (None, 0)  # an exception, and the steps up to it
        self.returned: tuple[FrameType, object] | None = None

    def add(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "return":
            self.returned = frame, argument
        if self.is_cut or not _is_shown(frame.f_code):
            return
        try:
            self._add(frame, event, argument)
        except Exception:  # out of room or of stack; the student's code must not notice
            self.is_cut = True

    def finish(self, error: BaseException | None) -> None:
        """Makes the crash, or the answer, the last step."""
        if error and error is self.raised[0]:
            del self.steps[self.raised[1] :]
            self.is_cut = False
        elif self.is_cut:
            self.values.effort = EFFORT_PER_STEP * LAST_STEP_WEIGHT
            self.values.room = BYTES_PER_STEP * LAST_STEP_WEIGHT
            with suppress(Exception):
                self._add_last(error)

    def as_trace(self) -> dict[str, Any]:
        return {
            "values": list(self.values.table),
            "functions": [_describe(code) for code in self.functions],
            "steps": self.steps,
            "printed": self.printed()[:MOST_PRINTED],
            "is_cut": self.is_cut,
        }

    def _add(self, frame: FrameType, event: str, argument: Any) -> None:
        before, self.latest = self.latest, (frame, event, frame.f_lineno)
        is_generator = frame.f_code.co_flags & GENERATOR
        if len(self.steps) >= self.most_steps or self.values.room < 0:
            raise Full
        if event == "call":
            self._enter(frame)
            if not is_generator and frame.f_code.co_flags & FUNCTION:
                self._step(frame, "call")
        elif event == "line":
            if before != self.latest:  # a comprehension goes round within its line
                self._step(frame, "line")
        elif event == "exception":
            cls, error, _ = argument
            if error is not self.raised[0] and cls not in (StopIteration, GeneratorExit):
                self._step(frame, "raise", self.values.add(cls.__name__[:MOST_NAME]))
                self.raised = error, len(self.steps)
        elif before[:2] != (frame, "exception") and not (is_generator and argument is None):
            self._step(frame, "yield" if is_generator else "return", self.values.index(argument))

    def _add_last(self, error: BaseException | None) -> None:
        if error and (frames := frames_of(error, self.files)):
            for frame, _ in frames:
                self._enter(frame)
            name = self.values.add(type(error).__name__[:MOST_NAME])
            self._step(frame, "raise", name, frames[-1][1])
        elif self.returned and not error:
            frame, answer = self.returned
            self._enter(frame)
            self._step(frame, "return", self._index(answer))

    def _enter(self, frame: FrameType) -> None:
        code, caller = frame.f_code, frame.f_back
        if code not in self.functions:
            self.functions[code] = len(self.functions)
            self.globals |= dict.fromkeys(_names_used(code), frame.f_globals)
        while caller and caller not in self.calls:
            caller = caller.f_back
        depth, inherited = 0, {}
        if caller:
            in_view, hidden = self._variables(caller), set(_local_names(code))
            if type(in_view.get("self")) is not type(_locals(frame).get("self")):
                hidden.discard("self")
            inherited = {name: value for name, value in in_view.items() if name not in hidden}
            depth = self.calls[caller].depth + 1
        self.calls[frame] = Call(self.functions[code], depth, inherited)

    def _variables(self, frame: FrameType) -> dict[str, Any]:
        """A solver's `self` holds its search, so it stays in view in the methods of its Queue."""
        inherited, own = self.calls[frame].inherited, _locals(frame)
        if "self" in own and "self" in inherited:
            inner = own.pop("self")
            if not any(inner is part for part in attributes(inherited["self"]).values()):
                own[f"self ({type(inner).__name__})"] = inner
        return inherited | own

    def _step(self, frame: FrameType, event: str, result: int = UNSET, line: int = 0) -> None:
        function, depth, _ = self.calls[frame]
        in_view = {name: home[name] for name, home in self.globals.items() if name in home}
        self.values.room -= 30
        changes = self._changes(in_view | self._variables(frame))
        line = line or frame.f_lineno or 0
        self.steps.append((event, function, line, depth, len(self.printed()), result, changes))

    def _changes(self, in_view: dict[str, Any]) -> dict[str, int]:
        before, now, changes = self.shown, {}, {}
        names: dict[int, str] = {}  # of lists and other objects, by their identity
        for name, value in in_view.items():
            old = before.get(name)
            if type(value) in SCALARS and old and old[0] is value:
                now[name] = old
                continue
            if not is_data(value) or len(now) >= MOST_VARIABLES or len(name) > MOST_NAME:
                continue
            is_mutable = type(value) not in SCALARS and not issubclass(type(value), tuple)
            if is_mutable and names.setdefault(id(value), name) != name:
                index = self.values.add(("alias", names[id(value)], (), 0))
            else:
                index = self._index(value)
            now[name] = value, index
            if not old or old[1] != index:
                self.values.room -= len(name) + 6
                changes[name] = index
        self.shown = now
        return changes | dict.fromkeys(before.keys() - now.keys(), UNSET)

    def _index(self, value: object) -> int:
        try:
            return self.values.index(value)
        except Full:
            if not self.is_cut:
                raise
            return self.values.add("<too large to show>")  # the last step is kept whatever it holds


def _is_shown(code: CodeType) -> bool:
    is_class_body = not code.co_flags & FUNCTION and code.co_name != "<module>"
    return code.co_name not in INTERRUPTIONS and not is_class_body


def _locals(frame: FrameType) -> dict[str, Any]:
    """A program's top level has none: its variables are globals."""
    return dict(frame.f_locals) if frame.f_code.co_flags & FUNCTION else {}


def _local_names(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames + code.co_cellvars + code.co_freevars


def _names_used(code: CodeType) -> list[str]:
    """With those of the comprehensions in it."""
    parts = (each for each in code.co_consts if isinstance(each, CodeType) and not _is_shown(each))
    names = [name for name in code.co_names if not name.startswith("__")]
    return names + [name for part in parts for name in _names_used(part)]


def _describe(code: CodeType) -> tuple[object, ...]:
    last = max((line or 0 for _, line, _, _ in code.co_positions()), default=0)
    names = [name for name in _local_names(code) if len(name) <= MOST_NAME][:MOST_VARIABLES]
    return code.co_name[:MOST_NAME], code.co_filename, code.co_firstlineno, last, names
