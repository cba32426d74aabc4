"""The worker's entry point inside the WebAssembly component. The build runs this module once."""

import _thread
import pkgutil
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module

import wit_world

from grader.worker.crashes import SCREEN_MODULES
from grader.worker.imports import limit_imports
from grader.worker.serve import Worker

LEFT_OUT = {*SCREEN_MODULES, "this", "ensurepip", "venv", "pydoc_data", "test"}


def import_standard_library() -> None:
    pending = sorted(sys.stdlib_module_names - LEFT_OUT)
    while pending:
        name = pending.pop()
        with suppress(Exception):  # it needs what WASI does not have
            folders = getattr(import_module(name), "__path__", [])
            parts = pkgutil.iter_modules(folders, f"{name}.")
            pending += [part.name for part in parts if not part.name.endswith("__main__")]


def refuse_thread(*arguments: object, **options: object) -> None:
    worker.lacking = "threads"
    raise RuntimeError("can't start new thread")


import_standard_library()
vars(threading).update(stack_size=lambda size=0: 0, _start_joinable_thread=refuse_thread)
vars(_thread).update(start_new_thread=refuse_thread)
vars(time).update(thread_time=time.process_time, thread_time_ns=time.process_time_ns)  # one thread
limit_imports({}, [])
worker = Worker(wit_world.send, lambda: wit_world.receive().encode("latin-1"))


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def offer(self, packages: str) -> None:
        """The course's packages, which cannot be had here."""
        limit_imports(dict.fromkeys(packages.split(), ""), [])

    def handle(self, request: str) -> None:
        worker.handle(request.encode("latin-1"))
