"""Holds a worker to its limits from outside, where student code cannot interfere."""

import sys
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Literal

from . import usage

TICK = 0.015  # seconds between looks; a call that ends sooner is never measured
LOOKS = 4  # at least so many within any time limit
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
        self.interval = cpu / LOOKS
        self.has_begun = False

    def spend(self, cpu: float, idle: float) -> None:
        if self.has_begun:  # what the first look sees may belong to the call before
            self.cpu -= cpu
            self.idle -= idle
        self.has_begun = True
        if self.cpu < -usage.CPU_RESOLUTION:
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

    def charge(self, allowances: Sequence[Allowance]) -> float:
        """Looks at the worker, if it is time to. Gives the seconds until the next look."""
        interval = min(TICK, *(each.interval for each in allowances))
        elapsed = monotonic() - self.last_look
        if elapsed < interval:
            return interval - elapsed
        try:
            cpu, idle = self._look(min(elapsed, 2 * interval))  # the grader may have been held up
        except ProcessLookupError:  # it, or one of its threads, ended just now
            cpu, idle = 0, interval
        self.last_look = monotonic()
        self.idle += max(0, idle)
        for allowance in allowances:
            allowance.spend(cpu, idle)
        return interval

    def _look(self, elapsed: float) -> tuple[float, float]:
        """The seconds that it has computed, and slept, since the last look."""
        if self.memory and usage.memory(self.pid) > self.memory:
            raise Stopped("memory")
        before, self.cpu = self.cpu, usage.cpu_seconds(self.pid)
        cpu = self.cpu - before
        if sys.platform != "linux":
            return cpu, 0 if self.has_news() else elapsed - WORST_LOAD * cpu
        is_idle = cpu < elapsed / 2 and not usage.wants_to_run(self.pid) and not self.has_news()
        return cpu, elapsed if is_idle else 0
