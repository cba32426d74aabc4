"""The part of `none` and `wasm` that starts a host process and connects to it, on any platform."""

import socket
import subprocess
import sys
from contextlib import suppress

from grader.worker.protocol import frame, pack

from .channel import Channel
from .launch import launch


class Host:
    """The other end is `host.run`."""

    def __init__(
        self, module: str, settings: tuple[object, ...], memory: int | None, *, site: bool = False
    ) -> None:
        ours, theirs = socket.socketpair()  # Windows can wait on a socket, but not on a pipe
        inherited = () if sys.platform == "win32" else (theirs.fileno(),)
        self.process = launch(module, site=site, stdin=subprocess.PIPE, pass_fds=inherited)
        assert self.process.stdin is not None
        self.lifeline = self.process.stdin
        if sys.platform == "win32":
            handle: bytes | int = theirs.share(self.process.pid)
        else:
            handle = theirs.fileno()
        self.channel = Channel(ours, self.process.pid, memory)
        try:
            self.lifeline.write(frame(pack((handle, settings))))
            self.lifeline.flush()
            if sys.platform != "win32":  # there it must stay open until the host has it
                theirs.close()
            self.channel.await_ready()
        except BaseException:
            self.kill()
            raise
        finally:
            theirs.close()

    def kill(self) -> None:
        self.process.kill()
        self.channel.connection.close()
        with suppress(OSError):
            self.lifeline.close()
        self.process.wait()
