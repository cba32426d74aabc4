"""The grader's side of the fork server."""

import os
import socket
from contextlib import suppress
from copy import copy
from subprocess import Popen
from threading import Event
from typing import Self

from grader.cache import PACKAGE
from grader.worker.protocol import frame, pack

from ..backend import Policy, Sandbox, SandboxLost, Unavailable
from ..channel import START_SECONDS, Channel
from ..launch import take_fork_server
from . import START_TWIN, START_WORKER, STOP_WORKER
from .syscalls import system_call_filter


class NativeSandbox(Sandbox):
    name = "native"

    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self.channel: Channel | None = None
        self.server: Popen[bytes] | None = None  # None for a twin, which is not our child
        self._launch()

    def another(self) -> Self:
        """The server forks a twin, which is far quicker than starting Python again."""
        twin = copy(self)
        twin.channel = twin.server = None
        twin.cancelled = Event()
        twin.control = self._connect(START_TWIN)[0]
        return twin

    def start_worker(self) -> Channel:
        self.channel = Channel(*self._connect(START_WORKER))
        try:
            self.channel.await_ready()
        except BaseException:
            self.stop_worker(is_idle=False)
            raise
        return self.channel

    def stop_worker(self, *, is_idle: bool) -> None:
        if self.channel:
            self.channel.connection.close()
        self._ask(STOP_WORKER)

    def close(self) -> None:
        with suppress(OSError), self.control:
            self.control.shutdown(socket.SHUT_WR)
            while self.control.recv(100):  # it ends its worker, and then itself
                pass
        if self.server:
            self.server.kill()
            self.server.wait()

    def _launch(self) -> None:
        private = [os.path.realpath(path) for path in (PACKAGE, *self.policy.private)]
        settings = (self.policy.memory, private, tuple(self.packages()), system_call_filter())
        self.server, self.control = take_fork_server()
        self.control.settimeout(START_SECONDS)
        if (reply := self._exchange(frame(pack(settings)))) != b"ready":
            self.close()
            raise Unavailable(reply.decode())

    def _connect(self, command: bytes) -> tuple[socket.socket, int]:
        """A line to a new child of the server, and its process id."""
        if self.control.fileno() < 0:  # the last server was killed
            self._launch()
        ours, theirs = socket.socketpair()
        ours.settimeout(START_SECONDS)
        with theirs:
            return ours, self._ask(command, theirs.fileno())

    def _ask(self, command: bytes, *descriptors: int) -> int:
        return int(self._exchange(command, *descriptors))

    def _exchange(self, request: bytes, *descriptors: int) -> bytes:
        with suppress(OSError):
            if descriptors:
                socket.send_fds(self.control, [request], descriptors)
            else:
                self.control.sendall(request)
            if reply := self.control.recv(1000):
                return reply
        self.close()
        raise SandboxLost("the sandbox's fork server was killed")
