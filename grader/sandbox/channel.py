"""The grader's end of the line to a worker. It never blocks, and never reads without a bound."""

import socket
from contextlib import suppress
from select import select
from time import sleep

from grader.errors import GraderError
from grader.worker.protocol import READY

from .watch import Allowance, Stopped, Watch

CHUNK = 1 << 18
START_SECONDS = 60
GATHER = 0.0003  # seconds: waking once for several short replies is cheaper than once for each


class Channel:
    def __init__(self, connection: socket.socket, pid: int, memory: int | None = None) -> None:
        connection.setblocking(False)
        self.connection = connection
        self.watch = Watch(pid, memory, self._has_news)
        self.is_streaming = False  # whether several replies are on their way
        self.outbox = bytearray()
        self.inbox = bytearray()

    def send(self, data: bytes) -> None:
        self.outbox += data

    def receive(self, most: int, *allowances: Allowance) -> bytes:
        """The next line, if it comes within the limits."""
        searched = 0
        while (end := self.inbox.find(b"\n", searched)) < 0:
            searched = len(self.inbox)
            if searched > most:
                raise Stopped("size")
            self._exchange(self.watch.charge(allowances))
        if end > most:
            raise Stopped("size")
        line = bytes(self.inbox[:end])
        del self.inbox[: end + 1]
        return line

    def await_ready(self) -> None:
        """No student code has run yet, so this line can be believed."""
        try:
            line = self.receive(CHUNK, Allowance(START_SECONDS, START_SECONDS))
        except Stopped as stop:
            raise GraderError(f"the worker did not start ({stop.reason})") from None
        if line != READY:
            raise GraderError(f"the worker did not start: {line.decode(errors='replace')}")

    def _has_news(self) -> bool:
        """If so, a sleeping worker is waiting for the grader, and not idling."""
        return any(self._wait(0))

    def _wait(self, seconds: float) -> tuple[bool, bool]:
        connections = [self.connection]
        readable, writable, _ = select(connections, connections if self.outbox else (), (), seconds)
        return bool(readable), bool(writable)

    def _exchange(self, seconds: float) -> None:
        try:
            if self.outbox:
                with suppress(BlockingIOError):
                    del self.outbox[: self.connection.send(self.outbox[:CHUNK])]
            if self.is_streaming and not self.outbox:
                sleep(GATHER)
            readable, _ = self._wait(seconds)
            if readable:
                data = self.connection.recv(CHUNK)
                if not data:
                    raise Stopped("died")
                self.inbox += data
        except BlockingIOError:
            pass
        except OSError:
            raise Stopped("died") from None
