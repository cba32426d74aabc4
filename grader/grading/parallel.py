"""Grades many things at once. Threads suffice: the work is done in the sandboxes' processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import islice
from queue import SimpleQueue
from typing import TypeVar

from grader.sandbox.backend import Sandbox

Item = TypeVar("Item")
Done = TypeVar("Done")
AHEAD = 4  # items for each job, so that results cannot pile up behind a slow reader


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    sandbox: Sandbox, items: Sequence[Item], work: Callable[[Sandbox, Item], Done], jobs: int | None
) -> Iterator[tuple[Item, Done]]:
    """Yields each item with what `work` made of it, as soon as that is known."""
    count = min(jobs or cores(), len(items))
    if count <= 1:
        yield from ((item, work(sandbox, item)) for item in items)
        return
    free: SimpleQueue[Sandbox] = SimpleQueue()

    def work_in_a_free_sandbox(item: Item) -> tuple[Item, Done]:
        own = free.get()
        try:
            return item, work(own, item)
        finally:
            free.put(own)

    with ExitStack() as cleanup:
        sandboxes = [cleanup.enter_context(sandbox.another()) for _ in range(count)]
        pool = ThreadPoolExecutor(count)
        cleanup.callback(pool.shutdown, cancel_futures=True)
        for each in sandboxes:
            free.put(each)
            cleanup.callback(each.cancelled.set)  # so that Ctrl-C need not wait for a submission
        waiting = (pool.submit(work_in_a_free_sandbox, item) for item in items)
        pending = set(islice(waiting, AHEAD * count))
        while pending:
            done, pending = wait(pending, return_when=FIRST_COMPLETED)
            pending.update(islice(waiting, len(done)))
            yield from (future.result() for future in done)
