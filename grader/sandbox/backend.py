"""The interface that every back end implements, and the helpers that they share."""

import os
import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from grader.cache import PACKAGE
from grader.errors import GraderError

from .channel import Channel
from .packages import Offered, find_packages

# What learners import. Importing these once is quicker than once for each student.
COMMON = ("collections", "copy", "dataclasses", "heapq", "math", "queue", "random", "typing")


class Policy(Struct, frozen=True):
    """What student code is given."""

    memory: int  # bytes
    packages: tuple[str, ...] = ()  # distributions that it may import
    private: tuple[Path, ...] = ()  # never readable, even if they lie among Python's own files
    for_many: bool = False  # worth a slower start for faster workers


class Unavailable(GraderError):
    """This back end does not work on this machine."""


class SandboxLost(GraderError):
    """The sandbox itself died. That says nothing about the submission."""


class Sandbox(ABC):
    """Runs one worker at a time. Each thread has a sandbox of its own."""

    name: str
    slowdown = 1.0  # time limits are multiplied by this
    has_all_of_python = True

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    @abstractmethod
    def start_worker(self) -> Channel:
        """A new worker, already confined, that has seen no source and no maze."""

    @abstractmethod
    def stop_worker(self, *, is_idle: bool) -> None:
        """Ends the worker. Raises `SandboxLost` if the sandbox had died under it."""

    @abstractmethod
    def close(self) -> None: ...

    def offered(self) -> Offered:
        offered = find_packages(self.policy.packages)
        return offered._replace(preload=[*offered.preload, *(COMMON * self.policy.for_many)])

    def another(self) -> Self:
        return type(self)(self.policy)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def launch(module: str, *, site: bool = False, **options: Any) -> subprocess.Popen[bytes]:
    """Runs `module.main()` in a new Python. A fork of the grader would hold the answers."""
    environment = {
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MALLOC_ARENA_MAX": "1",  # an arena for each thread would use up the address space
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }
    needed_to_start = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
    environment |= {name: os.environ[name] for name in needed_to_start if name in os.environ}
    folders = [str(PACKAGE.parent), *(filter(os.path.isabs, sys.path) if site else ())]
    script = (
        f"import sys; standard = sys.path[:]; sys.path += {folders!r}; import {module} as m; "
        f"{'' if site else 'sys.path[:] = standard; '}m.main()"
    )
    # On Windows a venv's python.exe is only a launcher, and killing it would miss the real one.
    python = getattr(sys, "_base_executable", sys.executable)
    return subprocess.Popen(
        [python, "-S", "-s", "-P", "-c", script],
        env=environment,
        cwd=PACKAGE.anchor,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C must not look like a student's crash
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )
