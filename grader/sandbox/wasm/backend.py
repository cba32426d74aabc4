"""The grader's side of the wasm host. A host outlives its workers unless one must be killed."""

import os
from contextlib import suppress

from grader.worker.protocol import NEW_WORKER, frame

from ..backend import Policy, Sandbox, SandboxLost
from ..channel import CHUNK, Channel
from ..hosted import Host
from ..watch import Allowance, Stopped
from .build import compiled_worker

PYTHON_ITSELF = 64 << 20  # of linear memory, with the standard library imported
HOST_ITSELF = 512 << 20


class WasmSandbox(Sandbox):
    name = "wasm"
    slowdown = 2.5
    has_all_of_python = False

    def __init__(self, policy: Policy) -> None:
        super().__init__(policy)
        self.compiled = compiled_worker()
        self.host: Host | None = None

    def start_worker(self) -> Channel:
        if self.host:
            with suppress(Stopped):
                return self._renew(self.host.channel, seconds=1)
            self.close()
        memory = self.policy.memory + PYTHON_ITSELF
        settings = (str(self.compiled), memory, " ".join(self.packages().modules))
        self.host = Host(f"{__package__}.process", settings, memory + HOST_ITSELF, site=True)
        try:
            return self._renew(self.host.channel, seconds=30)
        except Stopped:
            self.close()
            raise SandboxLost("the wasm host died") from None

    def stop_worker(self, *, is_idle: bool) -> None:
        if not is_idle:
            self.close()

    def close(self) -> None:
        host, self.host = self.host, None
        if host:
            host.kill()

    def _renew(self, channel: Channel, seconds: float) -> Channel:
        """The last worker may only claim to be done. It cannot know the token that the host
        echoes, so it cannot go on to answer for the next student."""
        token = NEW_WORKER + os.urandom(16).hex().encode()
        channel.send(frame(token))
        if channel.receive(CHUNK, Allowance(seconds, seconds)) != token:
            raise Stopped("garbled")
        return channel
