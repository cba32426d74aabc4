"""What student code has for a screen, a keyboard and files to write."""

import io
from collections.abc import Callable
from typing import Any

from .stops import WantsInput

MAX_READS = 100  # of a keyboard that has nothing more to give

_open = open


class Nowhere(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)

    def fileno(self) -> int:
        return 1  # which leads nowhere too


class Screen(Nowhere):
    """Passes on the first `room` bytes that are printed, a line at a time, and drops the rest."""

    def __init__(self, deliver: Callable[[str], None]) -> None:
        self.deliver = deliver
        self.room = 0
        self.pending = b""
        self.delivered = ""

    def write(self, data: Any) -> int:
        if self.room > 0:
            kept = bytes(data[: self.room])
            self.room -= len(kept)
            self.pending += kept
            if b"\n" in kept:
                self.drain()
        return len(data)

    def drain(self) -> None:
        if self.pending:
            text, self.pending = self.pending.decode(errors="replace"), b""
            self.delivered += text if len(self.delivered) < 100_000 else ""
            self.deliver(text)

    def printed(self) -> str:
        return self.delivered + self.pending.decode(errors="replace")

    def close(self) -> None:
        """Stays open, for the next case."""


class Keyboard(io.RawIOBase):
    """Nobody types. Code that keeps asking is stopped."""

    reads = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.reads += 1
        if self.reads > MAX_READS:
            raise WantsInput
        return 0

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        """Stays open, for the next case."""


class _Unsaved(io.BytesIO):
    name: object

    def fileno(self) -> int:
        return 1


def open_file(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    """The builtin `open`, but what is written is never saved: a log file costs no points."""
    if set(mode).isdisjoint("wax"):
        return _open(file, mode, *arguments, **options)
    unsaved = _Unsaved()
    unsaved.name = file
    return unsaved if "b" in mode else as_text(unsaved)


def as_text(stream: Any) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, "utf-8", "backslashreplace", "\n", write_through=True)
