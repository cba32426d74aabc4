"""Runs one submission. Every retry is here: one bad call never costs another."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import repeat
from math import inf
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from grader.errors import GraderError
from grader.mazes.maze import Cell
from grader.text import one_line
from grader.worker.protocol import pack

from . import replies
from .backend import Sandbox, SandboxLost
from .outcome import Answered, Crashed, Outcome, raised, went_over
from .remote import STATEMENT_SECONDS, Call, Limits, Mode, RemoteWorker, Source, Task
from .watch import Stopped

__all__ = ["Limits", "OverBudget", "Runner", "Source", "Task"]

MAX_STUCK_STATEMENTS = 4
MAX_LOST_SANDBOXES = 3
MAX_NOTES = 200
STUCK = {"time": "it never ends", "idle": "it waits for ever", "memory": "it uses too much memory"}


class OverBudget(Exception):
    """The submission as a whole has had all its time."""


class Runner:
    def __init__(self, sandbox: Sandbox, source: Source, budget: float = inf) -> None:
        self.sandbox = sandbox
        self.source = source
        self.budget = budget  # seconds that it may still spend, computing or asleep
        self.pace = 0.0  # seconds a call, of those in the last run that ended by themselves
        # What the first load showed:
        self.skipped: list[tuple[str, int, str]] = []  # file, line and reason
        self.broken: list[Crashed] = []  # the blocks that do not parse
        self.demos: frozenset[str] = frozenset()  # the places of the demos that were ended
        self.stuck: dict[str, str] = {}  # statements that had to be stopped, with the reason
        self.with_demos: set[Task] = set()  # to be run after a plain import, demos and all
        self._quiet: dict[Task, bool] = {}  # once tried: whether there is printing to take out
        self._own_crashes: set[object] = set()  # seen in a worker that had made no other call
        self._opened: dict[Mode, replies.Opened | Outcome] = {}
        self._worker: RemoteWorker | None = None
        self._lost_sandboxes = 0
        self._others: dict[str, Runner] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._cleanup:
            self.end_worker()

    def end_worker(self) -> None:
        """The next call goes to a process that has seen no maze."""
        with suppress(SandboxLost):
            self._end_worker()

    def run(self, task: Task, calls: Sequence[Call], limits: Limits) -> list[Outcome]:
        """An outcome for each call, up to the first that costs a worker its life."""
        outcomes: list[Outcome] = []
        self.pace = 0
        while len(outcomes) < len(calls) and not (outcomes and outcomes[-1].ends_worker):
            try:
                for outcome in self._run_until_a_retry(task, calls[len(outcomes) :], limits):
                    outcomes.append(outcome)
            except SandboxLost:
                self._lost_sandboxes += 1
                if self._lost_sandboxes == MAX_LOST_SANDBOXES:
                    raise
        return outcomes

    def call(self, function: str, arguments: dict[str, Any], limits: Limits, cells: int) -> Outcome:
        """One call that is not a case, such as of a course's check."""
        [outcome] = self.run(Task(function), [_Call(pack(arguments), cells)], limits)
        return outcome

    def beside(self, path: str, text: str) -> "Runner":
        """For a file of the course: confined too, in a worker that no student code shares."""
        if path not in self._others:
            sandbox = self._cleanup.enter_context(self.sandbox.another())
            source = Source({path: text}, path, (), self.source.python, self.source.provided)
            self._others[path] = self._cleanup.enter_context(Runner(sandbox, source))
        return self._others[path]

    def _run_until_a_retry(
        self, task: Task, calls: Sequence[Call], limits: Limits
    ) -> Iterator[Outcome]:
        mode = self._mode(task, is_quiet=self._quiet.get(task, False) and not limits.keep)
        for call, (outcome, was_first) in zip(calls, self._stream(mode, task, calls, limits)):
            retry = self._retry_mode(mode, task, outcome, was_first or not limits.fresh)
            if retry is None:
                yield outcome
                continue
            self._end_worker()
            [(again, _)] = self._stream(retry, task, [call], limits)
            self._own_crashes.add(_crash_site(again))
            yield replace(again, printed=again.printed or outcome.printed)
            return

    def _retry_mode(self, mode: Mode, task: Task, outcome: Outcome, was_first: bool) -> Mode | None:
        """How to try a call again, if at all. Never after an answer: that is a second guess."""
        cannot_load = outcome is self._opened.get(mode)
        if isinstance(outcome, Answered) or cannot_load:
            return None
        if went_over(outcome, "time") and task not in self._quiet and not mode.is_program:
            quiet = self._mode(task, is_quiet=True)
            self._open(quiet)
            opened = self._opened[quiet]
            self._quiet[task] = isinstance(opened, replies.Opened) and opened.is_silenced
            return quiet if self._quiet[task] else None  # printing may have used up the time
        site = _crash_site(outcome)
        if site is None or site in self._own_crashes or raised(outcome, NotImplementedError):
            return None
        if was_first and not outcome.ends_worker:
            self._own_crashes.add(site)
            return None
        return mode  # an earlier call may have damaged the worker, or something may have killed it

    def _mode(self, task: Task, *, is_quiet: bool) -> Mode:
        return Mode(not task.function, task in self.with_demos, is_quiet)

    def _stream(
        self, mode: Mode, task: Task, calls: Sequence[Call], limits: Limits
    ) -> Iterator[tuple[Outcome, bool]]:
        """Each outcome, and whether it came from its worker's first call."""
        worker = self._open(mode)
        if not isinstance(worker, RemoteWorker):
            yield from repeat((worker, True), 1 if worker.ends_worker else len(calls))
            return
        before = worker.seconds_spent
        try:
            for count, outcome in enumerate(worker.call_all(task, calls, limits), 1):
                self.pace = (worker.seconds_spent - before) / count
                yield outcome, worker.calls_made == 1
                self._check_budget()
        except Stopped as stop:
            outcome = worker.completed(self._stopped(stop, limits.seconds), limits)
            yield outcome, worker.calls_made == 1

    def _open(self, mode: Mode) -> RemoteWorker | Outcome:
        """A worker with the source loaded, or else the outcome of every call."""
        if self._worker and self._worker.mode != mode:
            self._end_worker()
        died_at: set[str] = set()
        while True:
            self._check_budget()
            if isinstance(opened := self._opened.get(mode), Outcome):
                return opened
            if self._worker:
                return self._worker
            worker = self._worker = RemoteWorker(self.sandbox, self.source, mode, self.demos)
            try:
                self._note(worker.open(self.stuck), worker)
            except Stopped as stop:
                outcome = self._stopped(stop, STATEMENT_SECONDS)
                if stop.reason == "died" and worker.place not in died_at and len(died_at) < 8:
                    died_at.add(worker.place)  # something else may have killed it
                elif worker.place and not mode.runs_demos and self._may_skip(worker.place):
                    self.stuck[worker.place] = STUCK.get(stop.reason, "it stops Python")
                else:
                    message = f"Your file could not be loaded. {outcome.message}"
                    self._opened[mode] = replace(outcome, message=message)

    def _may_skip(self, place: str) -> bool:
        return place not in self.stuck and len(self.stuck) < MAX_STUCK_STATEMENTS

    def _note(self, opened: replies.Opened | Outcome, worker: RemoteWorker) -> None:
        is_first = all(mode.is_program != worker.mode.is_program for mode in self._opened)
        self._opened[worker.mode] = opened
        if is_first and isinstance(opened, replies.Opened):
            self.demos |= opened.demos
            self.broken = [
                replies.crashed(each, worker.texts) for each in opened.broken[:MAX_NOTES]
            ]
            self.skipped += [
                (path, line, one_line(reason))
                for path, line, reason in opened.skipped[:MAX_NOTES]
                if path in self.source.files
            ]

    def _check_budget(self) -> None:
        if self.sandbox.cancelled.is_set():
            raise GraderError("the run was interrupted")
        if self.budget < (self._worker.seconds_spent if self._worker else 0):
            self._end_worker()
            raise OverBudget

    def _stopped(self, stop: Stopped, seconds: float) -> Outcome:
        self._end_worker()
        return replies.stopped(stop.reason, seconds, self.sandbox.policy.memory)

    def _end_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            self.budget -= worker.seconds_spent
            worker.stop()


class _Call(NamedTuple):
    packed: bytes
    cells: int

    def successors(self, cell: Cell) -> object:
        return []


def _crash_site(outcome: Outcome) -> object:
    """What tells one crash from another. None for an outcome that is no crash."""
    if isinstance(outcome, Crashed):
        return outcome.error, outcome.frames[-1:]
    return "memory" if went_over(outcome, "memory") else None
