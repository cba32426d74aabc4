"""What happened when a function was called. Whether that was right is for the judge."""

from typing import Literal

from msgspec import Struct

from grader.frame import Frame as Frame


class Outcome(Struct, frozen=True):
    kind: Literal["answered", "crashed", "missing", "over_limit"]
    answer: bytes = b""  # JSON, or so the worker claims
    message: str = ""
    error: str = ""  # the type of the exception, or the limit that was exceeded
    frames: tuple[Frame, ...] = ()
    printed: str = ""
    lacking: str = ""  # what the code wanted that this sandbox, unlike `native`, does not have
    misses_name: bool = False  # one that top-level code, which did not run, would have set
    ends_worker: bool = False

    @property
    def is_endless(self) -> bool:
        return self.kind == "over_limit" or self.error == "RecursionError"
