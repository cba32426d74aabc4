"""The grader's handle on one worker: sends it requests, and waits for replies within limits."""

import os
from collections.abc import Callable, Container, Iterator, Sequence
from time import monotonic
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from grader.mazes.maze import Cell
from grader.text import one_line, printable
from grader.worker.protocol import answer_limit, frame, pack

from . import replies
from .backend import Sandbox
from .outcome import Answered, Outcome
from .watch import Allowance, Stopped

STATEMENT_SECONDS = 10.0  # for one top-level statement
DEMO_SECONDS = 0.25  # for one that is a demo, when demos are run
LOAD_SECONDS = 30.0  # for all of them together
IDLE_SECONDS = 1.0  # asleep, in one call
IDLE_PER_SECOND = 4  # of its time limit, if that is less
QUICK_LOAD = 0.05  # seconds: a slower load is kept off the cases' clocks
MAX_OPEN_BYTES = 4_000_000
MAX_OBSERVED_BYTES = 4_000_000
ASKS_PER_CELL = 50


class Source(NamedTuple):
    files: dict[str, str]
    entry: str
    functions: tuple[str, ...]
    python: tuple[int, int]
    provided: dict[str, str] = {}  # by the course, in place of any files of the same names
    calls: dict[str, str] = {}  # each call.py, by its path


class Mode(NamedTuple):
    """How the source is loaded. A worker keeps to one."""

    is_program: bool = False  # it is run for each case, and never imported
    runs_demos: bool = False  # as in a plain import
    is_quiet: bool = False  # with the printing taken out


class Task(NamedTuple):
    """What to call."""

    function: str  # empty for a program
    call: str = ""  # the path of the call.py that makes the call, if there is one
    serves_successors: bool = False


class Call(Protocol):
    @property
    def packed(self) -> bytes:
        """The arguments by name, as `protocol.pack` writes them."""

    @property
    def cells(self) -> int:
        """The size of the maze, which sets the room for recursion and for the answer."""

    def successors(self, cell: Cell) -> object: ...


class Limits(NamedTuple):
    seconds: float  # of CPU time, for each call
    keep: int = 0  # bytes of printed output
    steps: int = 0  # a budget of executed lines, for each cell and for 25 more
    fresh: bool = True  # whether each call gets a freshly loaded module
    observe: str = ""  # the name of an observer in the worker
    observe_with: object = None  # its settings


class RemoteWorker:
    def __init__(self, sandbox: Sandbox, source: Source, mode: Mode, demos: Container[str]) -> None:
        self.sandbox = sandbox
        self.source = source
        self.mode = mode
        self.demos = demos
        self.texts = source.files | source.provided | source.calls
        self.channel = sandbox.start_worker()
        self.spent_before = self.channel.watch.cpu + self.channel.watch.idle
        self.unanswered = 0
        self.calls_made = 0
        self.place = ""  # the top-level statement that it last said it had reached
        self.loads_slowly = False
        self.so_far: dict[str, Any] = {}  # the parts of an outcome that the call under way has sent

    @property
    def seconds_spent(self) -> float:
        watch = self.channel.watch
        return (watch.cpu + watch.idle - self.spent_before) / self.sandbox.slowdown

    def stop(self) -> None:
        self.sandbox.stop_worker(is_idle=not self.unanswered)

    def open(self, stuck: dict[str, str]) -> replies.Opened | Outcome:
        """Loads the source for the first time. An outcome means that it cannot be loaded."""
        began = monotonic()
        kind, payload = self._load("open", self.source._asdict(), self.mode._asdict(), stuck)
        self.loads_slowly = monotonic() - began > QUICK_LOAD * self.sandbox.slowdown
        if kind == "opened":
            return replies.decode(payload, replies.Opened)
        if kind != "crashed":
            raise Stopped("memory" if kind == "out_of_memory" else "garbled")
        return replies.to_failure(kind, payload, self.texts)

    def call_all(self, task: Task, calls: Sequence[Call], limits: Limits) -> Iterator[Outcome]:
        """Calls are sent together, unless the worker must be waited for between them."""
        if not (self.loads_slowly or task.serves_successors):
            yield from self._call_together(task, calls, limits, is_loaded=False)
            return
        for index, call in enumerate(calls):
            # Loaded before it is shown the maze, so that this time cannot go on solving.
            if (limits.fresh or not index) and self._load("load")[0] != "loaded":
                raise Stopped("garbled")
            yield from self._call_together(task, [call], limits, is_loaded=True)

    def _call_together(
        self, task: Task, calls: Sequence[Call], limits: Limits, is_loaded: bool
    ) -> Iterator[Outcome]:
        how = task._asdict() | limits._asdict()
        cases = [(call.packed, call.cells) for call in calls]
        first = self._send(len(calls), "call_all", how, cases, is_loaded)
        seconds = limits.seconds * self.sandbox.slowdown
        idle = min(IDLE_SECONDS * self.sandbox.slowdown, IDLE_PER_SECOND * seconds)
        for serial, call in enumerate(calls, first):
            self.calls_made += 1
            self.channel.is_streaming = self.unanswered > 2
            serve = call.successors if task.serves_successors else None
            outcome = self._receive(serial, call.cells, limits, Allowance(seconds, idle), serve)
            yield self.completed(outcome, limits)

    def completed(self, outcome: Outcome, limits: Limits) -> Outcome:
        if not self.so_far:
            return outcome
        so_far, self.so_far = self.so_far, {}
        printed = printable("".join(so_far.get("printed", ()))[: limits.keep])
        asked = tuple(so_far.get("asked", ()))
        return replace(outcome, **so_far | {"printed": printed, "asked": asked})

    def _load(self, *request: object) -> tuple[str, bytes]:
        serial = self._send(1, *request)
        self.channel.is_streaming = False
        room, overall = MAX_OPEN_BYTES, self._allow(LOAD_SECONDS)
        while True:
            is_demo = self.mode.runs_demos and self.place in self.demos
            own = self._allow(DEMO_SECONDS if is_demo else STATEMENT_SECONDS)
            allowances = [overall, own] if self.place else [overall]
            line = self.channel.receive(room, *allowances)
            room -= len(line)
            kind, payload = replies.split(line, serial)
            if kind != "at":
                self.unanswered -= 1
                self.place = ""
                return kind, payload
            self.place = replies.decode(payload, str)

    def _receive(
        self,
        serial: int,
        cells: int,
        limits: Limits,
        allowance: Allowance,
        serve: Callable[[Cell], object] | None,
    ) -> Outcome:
        room = answer_limit(cells) + 30 * limits.keep + 1000
        room += MAX_OBSERVED_BYTES if limits.observe else 0
        room += 30 * ASKS_PER_CELL * cells if serve else 0
        so_far = self.so_far
        while True:
            line = self.channel.receive(room, allowance)
            room -= len(line)
            kind, payload = replies.split(line, serial)
            if kind == "answered":
                self.unanswered -= 1
                return Answered(payload)
            if kind == "asked" and serve:
                row, col = replies.decode(payload, tuple[int, int])
                so_far.setdefault("asked", []).append((row, col))
                if len(so_far["asked"]) > ASKS_PER_CELL * cells:
                    raise Stopped("time")
                self.channel.send(frame(pack(serve((row, col)))))
            elif kind == "printed":
                so_far.setdefault("printed", []).append(replies.decode(payload, str))
            elif kind == "observed" and limits.observe:
                so_far["observed"] = payload
            elif kind == "lacking" and not self.sandbox.has_all_of_python:
                so_far["lacking"] = one_line(replies.decode(payload, str))
            elif kind != "at":  # from a helper that is imported only now
                outcome = replies.to_failure(kind, payload, self.texts)
                self.unanswered -= 1
                return outcome

    def _send(self, replies: int, *request: object) -> int:
        """Gives the serial number of the first reply."""
        serial = int.from_bytes(os.urandom(3))  # so that no reply can be written ahead
        self.unanswered += replies
        self.channel.send(frame(pack((serial, *request))))
        return serial

    def _allow(self, seconds: float) -> Allowance:
        return Allowance(seconds * self.sandbox.slowdown, seconds * self.sandbox.slowdown)
