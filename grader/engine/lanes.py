"""Grades many things at once. Threads suffice: the work is done in the sandboxes' processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from queue import Empty, Queue
from threading import Event, Thread
from typing import TypeVar

from .grader import Grader

Item = TypeVar("Item")
Done = TypeVar("Done")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_lanes(
    grader: Grader, items: Sequence[Item], work: Callable[[Grader, Item], Done], jobs: int | None
) -> Iterator[tuple[Item, Done]]:
    """Yields each item with what `work` made of it, as soon as that is known."""
    pending = iter(items)
    done: Queue[tuple[Item, Done] | BaseException] = Queue(maxsize=64)
    cancelled = Event()

    def lane(is_first: bool) -> None:
        try:
            with nullcontext(grader) if is_first else grader.another() as own:
                for item in pending:
                    if cancelled.is_set():
                        break
                    done.put((item, work(own, item)))
        except BaseException as error:
            done.put(error)

    count = min(jobs or cores(), len(items))
    threads = [Thread(target=lane, args=(not index,), daemon=True) for index in range(count)]
    for thread in threads:
        thread.start()
    try:
        for _ in items:
            while True:
                with suppress(Empty):  # an endless wait could not be interrupted on Windows
                    result = done.get(timeout=0.5)
                    break
            if isinstance(result, BaseException):
                raise result
            yield result
    finally:
        cancelled.set()
    for thread in threads:
        thread.join()
