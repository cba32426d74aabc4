"""One submission in a sandbox. It replaces workers, so that one bad call never costs another."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Self

from msgspec.structs import replace

from grader.text import one_line
from grader.worker.protocol import SLOW, USUAL

from . import replies
from .backend import Sandbox, SandboxLost
from .outcome import Outcome
from .remote import STATEMENT_SECONDS, Call, Mode, Options, RemoteWorker, Source
from .watch import Stopped

MAX_STUCK_STATEMENTS = 8
MAX_PASSED_OVER = 200
RELOAD_SECONDS = 60.0  # of slow reloads, before they start to count against the cases
STUCK = {"time": "it never ends", "idle": "it waits for ever", "memory": "it uses too much memory"}


class Session:
    def __init__(self, sandbox: Sandbox, source: Source) -> None:
        self.sandbox = sandbox
        self.source = source
        self.passed_over: list[tuple[str, int, str]] = []  # file, line, reason
        self._unloadable: dict[Mode, Outcome] = {}  # then the outcome of every call
        self.readings: dict[str, str] = {}  # of top-level code, for functions that need another
        self.other_readings: frozenset[str] = frozenset()  # that could make a difference
        self._skip: dict[str, str] = {}  # top-level statements, with the reason
        self._stuck = 0
        self._quiet: set[str] = set()  # functions that run with their printing taken out
        self._reload_seconds = 0.0
        self._worker: RemoteWorker | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(SandboxLost):
            self.end_worker()

    @property
    def is_unloadable(self) -> bool:
        return Mode() in self._unloadable

    def end_worker(self) -> None:
        """The next call goes to a process that has seen no maze."""
        worker, self._worker = self._worker, None
        if worker:
            self._reload_seconds += worker.reload_seconds
            worker.stop()

    def run(self, function: str, calls: Sequence[Call], options: Options) -> list[Outcome]:
        """An outcome for each call, up to the first that costs a worker its life."""
        outcomes: list[Outcome] = []
        first_try: Outcome | None = None
        suspects_worker = options.fresh and not options.keep
        is_quiet = function in self._quiet and not options.keep
        while len(outcomes) < len(calls):
            for outcome, was_used in self._stream(
                function, calls[len(outcomes) :], options, is_quiet
            ):
                may_retry = not first_try and outcome not in self._unloadable.values()
                hushes = may_retry and not is_quiet and self._may_blame_printing(function, outcome)
                if hushes or (may_retry and _is_suspect(outcome, was_used and suspects_worker)):
                    first_try = outcome
                    if hushes:
                        is_quiet = True
                        self._quiet.add(function)
                    self.end_worker()
                    break
                if first_try and first_try.printed:
                    outcome = replace(outcome, printed=first_try.printed)
                outcomes.append(outcome)
                if outcome.ends_worker:
                    return outcomes
                first_try = None
                suspects_worker &= outcome.kind != "crashed"  # then the group is lost anyway
        return outcomes

    def _may_blame_printing(self, function: str, outcome: Outcome) -> bool:
        """Printing can use up the time, or need a package that is not offered, as for colours."""
        is_late = outcome.error == "time" and function not in self._quiet
        if not (is_late or outcome.misses_name):
            return False
        return any(re.search(r"print|\.write|logging", text) for text in self.source.files.values())

    def _stream(
        self, function: str, calls: Sequence[Call], options: Options, is_quiet: bool
    ) -> Iterator[tuple[Outcome, bool]]:
        """Each outcome, and whether an earlier call could have damaged its worker."""
        worker = self._open(Mode(self.readings.get(function, USUAL), is_quiet))
        if isinstance(worker, Outcome):
            yield from repeat((worker, False), len(calls))
            return
        has_time = self._reload_seconds + worker.reload_seconds < RELOAD_SECONDS
        reload_apart = worker.loads_slowly and options.fresh and has_time
        try:
            for outcome in worker.call_all(function, calls, options, reload_apart):
                yield outcome, worker.calls_made > 1
        except Stopped as stop:
            yield worker.with_printed(self._stopped(stop, options.seconds)), worker.calls_made > 1

    def _open(self, mode: Mode) -> RemoteWorker | Outcome:
        if self._worker and self._worker.mode != mode:
            self.end_worker()
        died_at: set[str] = set()
        while not (ready := self._unloadable.get(mode) or self._worker):
            worker = self._worker = RemoteWorker(self.sandbox, self.source, mode)
            try:
                self._note(worker.open(self._skip), mode)
            except Stopped as stop:
                outcome = self._stopped(stop, STATEMENT_SECONDS)
                if stop.reason == "died" and worker.place not in died_at and len(died_at) < 16:
                    died_at.add(worker.place)  # something else may have killed it
                elif worker.place and self._stuck < MAX_STUCK_STATEMENTS:
                    self._stuck += 1
                    self._skip[worker.place] = STUCK.get(stop.reason, "it stops Python")
                else:
                    message = f"Your file could not be loaded. {outcome.message}"
                    self._unloadable[mode] = replace(outcome, message=message)
        return ready

    def _note(self, opened: replies.Opened | Outcome, mode: Mode) -> None:
        if isinstance(opened, Outcome):
            self._unloadable[mode] = opened
            return
        self._skip |= dict.fromkeys(opened.slow[:MAX_PASSED_OVER], SLOW)
        if mode.reading == USUAL:
            self.other_readings = opened.other_readings
            self.passed_over = [
                (path, line, one_line(reason))
                for path, line, reason in opened.passed_over[:MAX_PASSED_OVER]
                if path in self.source.files
            ]

    def _stopped(self, stop: Stopped, seconds: float) -> Outcome:
        self.end_worker()
        return replies.stopped(stop.reason, seconds, self.sandbox.policy.memory)


def _is_suspect(outcome: Outcome, suspects_worker: bool) -> bool:
    """Whether to call again in a new worker. Never after an answer: that is a second guess."""
    if outcome.error in ("died", "garbled"):  # something else may have killed it
        return True
    is_crash = outcome.kind == "crashed" and outcome.error != "NotImplementedError"
    return suspects_worker and (is_crash or outcome.error == "memory")
