"""The Python that student code sees: forgiving of habits, and the same for every case."""

import builtins
import gc
import io
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

BASE_RECURSION = 1000
MAX_RECURSION = 2_000_000
C_RECURSION = 30_000
FRAMES_PER_CELL = 8  # learners' solvers use up to four
COLLECT_AFTER = 100_000  # new objects; a search makes a tuple for each cell, and no cycles
THREAD_STACK = 32 << 20
LONGEST_SKIPPED_PAUSE = 1.0  # seconds: such a pause only paces an animation

_print, _sleep, _set_recursion_limit = print, time.sleep, sys.setrecursionlimit


class Output(io.RawIOBase):
    """Passes on the first `room` bytes that are printed, a line at a time, and drops the rest."""

    def __init__(self, deliver: Callable[[str], None]) -> None:
        self.deliver = deliver
        self.room = 0
        self.pending = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.room > 0:
            kept = bytes(data[: self.room])
            self.room -= len(kept)
            self.pending += kept
            if b"\n" in kept:
                self.drain()
        return len(data)

    def drain(self) -> None:
        if self.pending:
            text, self.pending = self.pending.decode(errors="replace"), b""
            self.deliver(text)

    def close(self) -> None:
        """Stays open, for the next case."""


class Surroundings:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.seeds_random = False
        self._open_streams()
        gc.set_threshold(COLLECT_AFTER)
        threading.stack_size(THREAD_STACK)
        vars(threading).update(stack_size=lambda size=0: THREAD_STACK, excepthook=lambda _: None)
        vars(sys).update(setrecursionlimit=allow_recursion, argv=["solver.py"])
        vars(time).update(sleep=self._pause)
        vars(os).update(system=lambda command: -1)  # `os.system("clear")`, in an animation
        if resource := sys.modules.get("resource"):  # the stack is large enough already
            real, stack = resource.setrlimit, resource.RLIMIT_STACK
            vars(resource).update(
                setrlimit=lambda kind, to: None if kind == stack else real(kind, to)
            )
        vars(builtins).update(print=self._print, exit=sys.exit, quit=sys.exit)
        self.builtins = vars(builtins)
        self.pristine = self.builtins.copy()

    def restore_builtins(self) -> None:
        if self.builtins != self.pristine:
            self.builtins.clear()
            self.builtins.update(self.pristine)

    def reset(self) -> None:
        """Undoes what the case before may have changed, apart from the builtins."""
        self.output.room = 0
        self.is_loading = True
        if self.streams != (sys.stdin, sys.stdout, sys.stderr) or not self._streams_work():
            self._open_streams()
        sys.settrace(None)
        sys.setprofile(None)
        _set_recursion_limit(BASE_RECURSION)
        if self.seeds_random and hasattr(sys.modules.get("random"), "SystemRandom"):
            sys.modules["random"].seed(0)

    def _open_streams(self) -> None:
        output: Any = self.output
        sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
        sys.stdout = io.TextIOWrapper(output, "utf-8", "backslashreplace", "\n", write_through=True)
        sys.stderr = sys.stdout
        self.streams = (sys.stdin, sys.stdout, sys.stderr)

    def _streams_work(self) -> bool:
        try:
            return not sys.stdin.closed and not sys.stdout.closed and sys.stdout.encoding == "utf-8"
        except ValueError:  # detached
            return False

    def _pause(self, seconds: float) -> None:
        if seconds > LONGEST_SKIPPED_PAUSE and not self.is_loading:
            _sleep(seconds)
        elif threading.active_count() > 1:
            _sleep(0)  # it may be waiting for another thread

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        target = sys.stdout if file is None else file
        if self.output.room > 0 or target is not self.streams[1]:  # else not even formatted
            _print(*values, file=file, **options)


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

        def start_thread(thread: threading.Thread) -> None:
            lift(sys.getrecursionlimit())
            real_start(thread)

        lift(C_RECURSION)
        real_start = vars(threading.Thread)["_bootstrap_inner"]
        threading.Thread._bootstrap_inner = start_thread  # type: ignore[attr-defined,unused-ignore]
