"""Grades many things at once. Threads suffice: the work is done in the sandboxes' processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, Queue
from threading import Event, Thread
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from .grader import Grader

Item = TypeVar("Item")
Done = TypeVar("Done")
Own = TypeVar("Own", bound="Grader")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_lanes(
    grader: Own, items: Sequence[Item], work: Callable[[Own, Item], Done], jobs: int | None
) -> Iterator[tuple[Item, Done]]:
    """Yields each item with what `work` made of it, as soon as that is known."""
    count = min(jobs or cores(), len(items))
    if count <= 1:
        yield from ((item, work(grader, item)) for item in items)
        return
    pending = iter(items)
    done: Queue[tuple[Item, Done] | BaseException] = Queue(maxsize=64)
    cancelled = Event()

    def lane(own: Own) -> None:
        try:
            with own:
                for item in pending:
                    if not cancelled.is_set():
                        done.put((item, work(own, item)))
        except BaseException as error:
            done.put(error)

    # The caller's own sandbox stays with the caller, who may close it at any moment (Ctrl-C).
    threads = [Thread(target=lane, args=(grader.another(),), daemon=True) for _ in range(count)]
    for thread in threads:
        thread.start()
    try:
        for _ in items:
            yield _next(done)
    finally:
        cancelled.set()
    for thread in threads:
        thread.join()


def _next(done: "Queue[Done | BaseException]") -> Done:
    while True:
        with suppress(Empty):  # an endless wait could not be interrupted on Windows
            result = done.get(timeout=0.5)
            if isinstance(result, BaseException):
                raise result
            return result
