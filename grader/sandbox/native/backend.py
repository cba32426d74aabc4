"""The grader's side of the fork server."""

import os
import socket
from subprocess import Popen

from grader.cache import PACKAGE
from grader.worker.protocol import frame, pack

from ..backend import Policy, Sandbox, SandboxLost, Unavailable, launch
from ..channel import START_SECONDS, Channel
from .syscalls import system_call_filter


class NativeSandbox(Sandbox):
    name = "native"

    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self.channel: Channel | None = None
        self.server: Popen[bytes] | None = None
        self._launch()  # it warms up while the grader reads the course

    def start_worker(self) -> Channel:
        if self.server is None:
            self._launch()
        if not self.is_ready:
            self._await_server()
        ours, theirs = socket.socketpair()
        with theirs:
            self.channel = Channel(ours, self._ask(theirs.fileno()))
        self.channel.await_ready()
        return self.channel

    def stop_worker(self, *, is_idle: bool) -> None:
        try:
            self._ask()
        finally:
            if self.channel:
                self.channel.connection.close()

    def close(self) -> None:
        server, self.server = self.server, None
        if server:
            server.kill()  # its worker dies with it
            server.wait()
            self.control.close()

    def _launch(self) -> None:
        private = [os.path.realpath(path) for path in (PACKAGE, *self.policy.private)]
        settings = (self.policy.memory, private, tuple(self.offered()), system_call_filter())
        self.control, theirs = socket.socketpair()
        with theirs:
            self.server = launch(f"{__package__}.server", stdin=theirs)
        self.control.settimeout(START_SECONDS)
        self.control.sendall(frame(pack(settings)))
        self.is_ready = False

    def _await_server(self) -> None:
        reply = self._listen()
        if reply != b"ready":
            self.close()
            raise Unavailable(reply.decode())
        self.is_ready = True

    def _ask(self, *descriptors: int) -> int:
        try:
            socket.send_fds(self.control, [b"."], descriptors)
        except OSError:
            raise self._lost() from None
        return int(self._listen())

    def _listen(self) -> bytes:
        try:
            reply = self.control.recv(1000)
        except OSError:
            reply = b""
        if not reply:
            raise self._lost()
        return reply

    def _lost(self) -> SandboxLost:
        self.close()
        return SandboxLost("the sandbox's fork server was killed")
