"""The grader's handle on one worker: sends it requests, and waits for replies within limits."""

import os
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from grader.text import one_line, printable
from grader.worker.protocol import USUAL, answer_limit, frame, pack

from . import replies
from .backend import Sandbox
from .outcome import Outcome
from .watch import TICK, Stopped, Watch

STATEMENT_SECONDS = 2.0  # for one top-level statement
LOAD_SECONDS = 10.0  # for all of them together
IDLE_SECONDS = 1.0  # asleep, in one run of calls
MAX_OPEN_BYTES = 4_000_000


class Source(NamedTuple):
    files: dict[str, str]
    entry: str
    functions: tuple[str, ...]
    python: tuple[int, int]


class Call(Protocol):
    @property
    def packed(self) -> bytes:
        """The positional arguments, as `protocol.pack` writes them."""

    @property
    def cells(self) -> int:
        """The size of the maze, which sets the room for recursion and for the answer."""


class Options(NamedTuple):
    seconds: float  # of CPU time, for each call
    keep: int = 0  # bytes of printed output
    steps: int = 0  # a budget of executed lines, for each cell and for 25 more
    fresh: bool = True  # whether each call gets a freshly loaded module


class Mode(NamedTuple):
    reading: str = USUAL  # of top-level code
    is_quiet: bool = False  # with the printing taken out


class RemoteWorker:
    def __init__(self, sandbox: Sandbox, source: Source, mode: Mode) -> None:
        self.sandbox = sandbox
        self.source = source
        self.mode = mode
        self.channel = sandbox.start_worker()
        self.serial = 0
        self.unanswered = 0
        self.calls_made = 0
        self.place = ""  # the top-level statement that it last said it had reached
        self.loads_slowly = False
        self.reload_seconds = 0.0
        self.keep = 0
        self.printed: list[str] = []  # by the call under way

    def stop(self) -> None:
        self.sandbox.stop_worker(is_idle=not self.unanswered)

    def open(self, skip: dict[str, str]) -> replies.Opened | Outcome:
        """Loads the source for the first time. An outcome means that it cannot be loaded."""
        serial = self._send("open", *self.source, skip, *self.mode)
        self.channel.is_streaming = True
        overall, room, began = self._watch(LOAD_SECONDS), MAX_OPEN_BYTES, monotonic()
        while True:
            line = self.channel.receive(room, overall, self._watch(STATEMENT_SECONDS))
            room -= len(line)
            kind, payload = replies.split(line, serial)
            if kind != "at":
                break
            self.place = replies.decode(payload, str)
        self.unanswered -= 1
        self.loads_slowly = monotonic() - began > 2 * TICK * self.sandbox.slowdown
        if kind == "opened":
            return replies.decode(payload, replies.Opened)
        if kind == "answered":
            raise Stopped("garbled")
        return replies.to_outcome(kind, payload, "", self.source.files)

    def call_all(
        self, function: str, calls: Sequence[Call], options: Options, reload_apart: bool
    ) -> Iterator[Outcome]:
        """`reload_apart` keeps a slow reload off the case's clock. It is done before the worker
        is shown the maze, so that it cannot be spent on solving."""

        def send(call: Call, reload: bool) -> int:
            steps = options.steps * (call.cells + 25)
            details = (call.packed, call.cells, reload, options.keep, steps)
            return self._send("call", function, *details)

        self.serial = int.from_bytes(os.urandom(3))  # so that no reply can be written ahead
        self.keep = options.keep
        queued = [] if reload_apart else calls
        serials = [send(call, options.fresh or not index) for index, call in enumerate(queued)]
        idle_left = IDLE_SECONDS * self.sandbox.slowdown
        for index, call in enumerate(calls):
            self.calls_made += 1
            self.printed.clear()
            if reload_apart:
                self._reload()
                serials.append(send(call, False))
            self.channel.is_streaming = self.unanswered > 2
            watch = Watch(options.seconds * self.sandbox.slowdown, idle_left)
            room = answer_limit(call.cells) + 30 * options.keep + 1000
            outcome = self._receive(serials[index], function, room, watch)
            idle_left = watch.idle_left
            yield self.with_printed(outcome)

    def with_printed(self, outcome: Outcome) -> Outcome:
        if not self.printed:
            return outcome
        return replace(outcome, printed=printable("".join(self.printed)[: self.keep]))

    def _reload(self) -> None:
        began, serial = monotonic(), self._send("reload")
        line = self.channel.receive(1000, self._watch(LOAD_SECONDS))
        if replies.split(line, serial)[0] != "reloaded":
            raise Stopped("garbled")
        self.unanswered -= 1
        self.reload_seconds += monotonic() - began

    def _receive(self, serial: int, function: str, room: int, watch: Watch) -> Outcome:
        lacking = ""
        while True:
            line = self.channel.receive(room, watch)
            room -= len(line)
            kind, payload = replies.split(line, serial)
            if kind == "printed":
                self.printed.append(replies.decode(payload, str))
            elif kind == "lacking" and not self.sandbox.has_all_of_python:
                lacking = one_line(replies.decode(payload, str))
            else:
                outcome = replies.to_outcome(kind, payload, function, self.source.files)
                self.unanswered -= 1
                return replace(outcome, lacking=lacking) if lacking else outcome

    def _send(self, *request: object) -> int:
        self.serial += 1
        self.unanswered += 1
        self.channel.send(frame(pack((self.serial, *request))))
        return self.serial

    def _watch(self, seconds: float) -> Watch:
        return Watch(seconds * self.sandbox.slowdown, seconds * self.sandbox.slowdown)
