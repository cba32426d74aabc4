"""Holds a worker to its limits from outside, where student code cannot interfere."""

import sys
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from psutil import Process

TICK = 0.015  # seconds between looks; a call that ends sooner is never measured
# Where the system cannot say who is waiting for a core, a busy machine is assumed to slow a
# running process by no more than this.
WORST_LOAD = 25

Reason = Literal["time", "idle", "memory", "size", "died", "garbled"]


class Stopped(Exception):
    """The worker cannot go on."""

    def __init__(self, reason: Reason) -> None:
        self.reason: Reason = reason


class Allowance:
    """Seconds of CPU time, and seconds asleep. Waiting for a core counts as neither."""

    def __init__(self, cpu: float, idle: float) -> None:
        self.cpu = cpu
        self.idle = idle
        self.has_begun = False

    def spend(self, cpu: float, idle: float) -> None:
        if self.has_begun:  # what the first look sees may belong to the call before
            self.cpu -= cpu
            self.idle -= idle
        self.has_begun = True
        if self.cpu < 0:
            raise Stopped("time")
        if self.idle < 0:
            raise Stopped("idle")


class Watch:
    def __init__(self, pid: int, memory: int | None, has_news: Callable[[], bool]) -> None:
        self.pid = pid
        self.memory = memory  # to be watched, where the system does not enforce it
        self.has_news = has_news
        self.last_look = monotonic()
        self.cpu = 0.0  # in all, so far
        self.idle = 0.0

    def until_next_look(self) -> float:
        return max(0, self.last_look + TICK - monotonic())

    def charge(self, allowances: Sequence[Allowance]) -> None:
        elapsed = monotonic() - self.last_look
        if elapsed < TICK:
            return
        import psutil

        try:
            # The grader itself may have been held up.
            cpu, idle = self._look(psutil.Process(self.pid), min(elapsed, 2 * TICK))
        except psutil.Error:  # it, or one of its threads, ended just now
            cpu, idle = 0, TICK
        self.last_look = monotonic()
        self.idle += max(0, idle)
        for allowance in allowances:
            allowance.spend(cpu, idle)

    def _look(self, process: "Process", elapsed: float) -> tuple[float, float]:
        if self.memory and process.memory_info().rss > self.memory:
            raise Stopped("memory")
        before, self.cpu = self.cpu, sum(process.cpu_times()[:2])
        cpu = self.cpu - before
        if sys.platform != "linux":
            return cpu, 0 if self.has_news() else elapsed - WORST_LOAD * cpu
        is_idle = cpu < elapsed / 2 and not _wants_to_run(process) and not self.has_news()
        return cpu, elapsed if is_idle else 0


def _wants_to_run(process: "Process") -> bool:
    threads = (type(process)(thread.id) for thread in process.threads()[:32])
    return any(thread.status() in ("running", "disk-sleep") for thread in threads)
