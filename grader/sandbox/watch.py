"""Holds a worker to its limits from outside, where student code cannot interfere."""

import sys
from time import monotonic
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from psutil import Process

TICK = 0.025  # seconds between looks; a call that ends sooner is never measured
# Where the system cannot say who is waiting for a core, a busy machine is assumed to slow a
# running process by no more than this.
WORST_LOAD = 25

Reason = Literal["time", "idle", "memory", "size", "died", "garbled"]


class Stopped(Exception):
    """The worker cannot go on."""

    def __init__(self, reason: Reason) -> None:
        self.reason: Reason = reason


class Watch:
    """Limits CPU time, and time spent asleep. Waiting for a core counts as neither."""

    def __init__(self, seconds: float, idle_seconds: float) -> None:
        self.cpu_left = seconds
        self.idle_left = idle_seconds
        self.last_look = monotonic()
        self.last_cpu: float | None = None

    def check(self, pid: int, memory: int | None) -> None:
        elapsed = monotonic() - self.last_look
        if elapsed < TICK:
            return
        import psutil

        self.last_look += elapsed
        try:
            process = psutil.Process(pid)
            self._charge(process, min(elapsed, 2 * TICK))  # the grader may have been held up
            if memory and process.memory_info().rss > memory:
                raise Stopped("memory")
        except psutil.Error:  # it, or one of its threads, ended just now
            self.idle_left -= TICK
        if self.cpu_left < 0:
            raise Stopped("time")
        if self.idle_left < 0:
            raise Stopped("idle")

    def _charge(self, process: "Process", elapsed: float) -> None:
        cpu = sum(process.cpu_times()[:2])
        spent = 0 if self.last_cpu is None else cpu - self.last_cpu
        self.last_cpu = cpu
        self.cpu_left -= spent
        if sys.platform != "linux":
            self.idle_left -= elapsed - WORST_LOAD * spent
        elif not _wants_to_run(process):
            self.idle_left -= elapsed


def _wants_to_run(process: "Process") -> bool:
    threads = (type(process)(thread.id) for thread in process.threads()[:32])
    return any(thread.status() in ("running", "disk-sleep") for thread in threads)
