"""The interface that every back end implements."""

from abc import ABC, abstractmethod
from pathlib import Path
from threading import Event
from typing import Self

from msgspec import Struct

from grader.errors import GraderError

from .channel import Channel
from .packages import Packages, find_packages

# What learners import. Importing these once is quicker than once for each student.
COMMON = ("collections", "copy", "dataclasses", "heapq", "math", "queue", "random", "typing")


class Policy(Struct, frozen=True):
    """What student code is given."""

    memory: int  # bytes
    packages: tuple[str, ...] = ()  # distributions that it may import
    private: tuple[Path, ...] = ()  # never readable, even if they lie among Python's own files
    for_many: bool = False  # worth a slower start: to probe the sandbox, and preload modules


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
        self.cancelled = Event()  # set by another thread, on Ctrl-C

    @abstractmethod
    def start_worker(self) -> Channel:
        """A new worker, already confined, that has seen no source and no maze."""

    @abstractmethod
    def stop_worker(self, *, is_idle: bool) -> None:
        """Ends the worker. Raises `SandboxLost` if the sandbox had died under it."""

    @abstractmethod
    def close(self) -> None: ...

    def packages(self) -> Packages:
        found = find_packages(self.policy.packages)
        return found._replace(preload=[*found.preload, *(COMMON * self.policy.for_many)])

    def another(self) -> Self:
        return type(self)(self.policy)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
