"""The Python that student code sees: forgiving of habits, and the same for every case."""

import builtins
import gc
import io
import os
import sys
import threading
import time
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from . import syntax
from .stops import OWN_THREADS, Stop, stray_threads, wait_or_give_up
from .streams import Keyboard, Screen, as_text, open_file

BASE_RECURSION = 1000
MAX_RECURSION = 2_000_000
C_RECURSION = 30_000
FRAMES_PER_CELL = 8  # learners' solvers use up to four
COLLECT_AFTER = 100_000  # new objects; a search makes a tuple for each cell, and no cycles
THREAD_STACK = 32 << 20
LONGEST_SKIPPED_PAUSE = 1.0  # seconds: such a pause only paces an animation

_print, _sleep, _set_recursion_limit = print, time.sleep, sys.setrecursionlimit
_builtins = vars(builtins)


class State(NamedTuple):
    """What student code can change outside its own modules."""

    builtins: dict[str, Any]
    recursion_limit: int
    random: Any


class Surroundings:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.keyboard = Keyboard()
        self.is_loading = True
        self.random: Any = None
        OWN_THREADS.update(threading.enumerate())
        self._open_streams()
        gc.set_threshold(COLLECT_AFTER)
        threading.stack_size(THREAD_STACK)
        vars(threading).update(stack_size=lambda size=0: THREAD_STACK, excepthook=_ignore)
        setattr(threading.Condition, "wait", wait_or_give_up)  # noqa: B010
        vars(sys).update(setrecursionlimit=allow_recursion, breakpointhook=_ignore)
        vars(time).update(sleep=self._pause)
        vars(os).update(system=lambda command: -1)  # `os.system("clear")`, in an animation
        vars(io).update(open=open_file)
        vars(os).update(mkdir=_ignore, fsync=_ignore)  # for a log file
        if resource := sys.modules.get("resource"):  # the stack is large enough already
            real, stack = resource.setrlimit, resource.RLIMIT_STACK
            vars(resource).update(
                setrlimit=lambda kind, to: None if kind == stack else real(kind, to)
            )
        _builtins.update(print=self._print, open=open_file, exit=sys.exit, quit=sys.exit)
        _builtins.update({syntax.STOP: Stop, **self._notebook_functions()})
        self.pristine = State(_builtins.copy(), BASE_RECURSION, None)

    def prepare_for(self, source: str) -> None:
        """Modules that are slow to import are adapted only for code that mentions them."""
        sys.argv = ["solver.py"]  # only now: wasm empties it when it starts
        if "random" in source:
            self.random = import_module("random")
            self.random.seed(0)
            self.pristine = self.pristine._replace(random=self.random.getstate())
        if "subprocess" in source:
            subprocess = import_module("subprocess")
            vars(subprocess).update(run=_unless_clearing(subprocess.run))
            vars(subprocess).update(call=_unless_clearing(subprocess.call))
        if "set_trace" in source:
            sys.modules["pdb"] = _module("pdb", set_trace=_ignore)
        if "IPython" in source:
            display = _module("IPython.display", **self._notebook_functions())
            sys.modules["IPython"] = _module("IPython", display=display)
            sys.modules["IPython.display"] = display

    def save(self) -> State:
        random = self.random and self.random.getstate()
        pristine = self.pristine.builtins
        saved = pristine if _builtins == pristine else _builtins.copy()
        return State(saved, sys.getrecursionlimit(), random)

    def restore(self, state: State) -> None:
        self.screen.room = self.keyboard.reads = 0
        self.is_loading = True
        if self.streams != (sys.stdin, sys.stdout, sys.stderr) or not self._streams_work():
            self._open_streams()
        sys.settrace(None)
        sys.setprofile(None)
        _set_recursion_limit(state.recursion_limit)
        if self.random:
            self.random.setstate(state.random)
        if state.builtins is not self.pristine.builtins:
            self.restore_builtins(state)

    def restore_builtins(self, state: State | None = None) -> None:
        """The worker's own code uses them too, so they are pristine between calls."""
        wanted = (state or self.pristine).builtins
        if _builtins != wanted:
            _builtins.clear()
            _builtins.update(wanted)

    def end_stray_threads(self) -> None:
        """Those that are still working would spend the next case's time."""
        for thread in stray_threads():
            from ctypes import c_ulong, py_object, pythonapi

            pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread.ident or 0), py_object(Stop))

    def _open_streams(self) -> None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self.keyboard), "utf-8")
        sys.stdout = sys.stderr = as_text(self.screen)
        self.streams = (sys.stdin, sys.stdout, sys.stderr)

    def _streams_work(self) -> bool:
        try:
            return not sys.stdin.closed and not sys.stdout.closed and sys.stdout.encoding == "utf-8"
        except ValueError:  # detached
            return False

    def _notebook_functions(self) -> dict[str, Any]:
        return {"display": lambda *values, **options: self._print(*values), "clear_output": _ignore}

    def _pause(self, seconds: float) -> None:
        if seconds > LONGEST_SKIPPED_PAUSE and not self.is_loading:
            _sleep(seconds)
        elif stray_threads():
            _sleep(0)  # it may be waiting for another thread

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        target = sys.stdout if file is None else file
        if self.screen.room > 0 or target is not self.streams[1]:  # else not even formatted
            _print(*values, file=file, **options)


def _ignore(*arguments: object, **options: object) -> None:
    pass


def _unless_clearing(start: Callable[..., object]) -> Callable[..., object]:
    """Starting a program is refused, but clearing the screen need not be."""
    clears = ("clear", "cls", ["clear"], ["cls"])
    return lambda args, *more, **options: 0 if args in clears else start(args, *more, **options)


def _module(name: str, **members: object) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


def allow_recursion(limit: int) -> None:
    _set_recursion_limit(max(sys.getrecursionlimit(), min(int(limit), MAX_RECURSION)))


def allow_recursion_over(cells: int) -> None:
    """Enough for any search, yet endless recursion on a small maze fails at once."""
    allow_recursion(BASE_RECURSION + FRAMES_PER_CELL * cells)


def lift_c_recursion_limit() -> None:
    """Python 3.12 and 3.13 cap recursion through `any` or `lru_cache` at a few hundred levels,
    however large the stack is. Each unpaired "leave" gives the calling thread one more level."""
    if (3, 12) <= sys.version_info < (3, 14):
        from ctypes import pythonapi

        def lift(levels: int) -> None:
            leave = pythonapi.Py_LeaveRecursiveCall
            for _ in range(min(levels, C_RECURSION)):
                leave()

        def lift_in_a_new_thread(*event: object) -> None:
            sys.setprofile(None)
            lift(sys.getrecursionlimit())

        lift(C_RECURSION)
        threading.setprofile(lift_in_a_new_thread)
