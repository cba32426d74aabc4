"""What the system says of another process. Each raises ProcessLookupError if it has ended."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from psutil import Process

CPU_RESOLUTION = 0 if sys.platform == "linux" else 0.02  # seconds


def cpu_seconds(pid: int) -> float:
    if sys.platform == "linux":  # psutil counts in hundredths there, and is slow to import
        try:
            return time.clock_gettime(~pid << 3 | 2)  # the id that clock_getcpuclockid(3) gives
        except OSError:
            raise ProcessLookupError from None
    with _process(pid) as process:
        return sum(process.cpu_times()[:2])


def memory(pid: int) -> int:
    with _process(pid) as process:
        return int(process.memory_info().rss)


def wants_to_run(pid: int) -> bool:
    """Only Linux tells a thread that waits for a core from one that sleeps."""
    busy = ("running", "disk-sleep")
    with _process(pid) as process:
        if process.status() in busy:
            return True
        return any(type(process)(each.id).status() in busy for each in process.threads()[:32])


@contextmanager
def _process(pid: int) -> Iterator["Process"]:
    import psutil

    try:
        yield psutil.Process(pid)
    except psutil.Error:
        raise ProcessLookupError from None
