"""A new Python process for each worker."""

from ..backend import Sandbox
from ..channel import Channel
from ..hosted import Host

PYTHON_ITSELF = 48 << 20  # resident before any student code runs


class NoSandbox(Sandbox):
    name = "none"
    host: Host | None = None

    def start_worker(self) -> Channel:
        settings = (self.policy.memory, tuple(self.packages()))
        self.host = Host(f"{__package__}.process", settings, self.policy.memory + PYTHON_ITSELF)
        return self.host.channel

    def stop_worker(self, *, is_idle: bool) -> None:
        self.close()

    def close(self) -> None:
        host, self.host = self.host, None
        if host:
            host.kill()
