"""The part of `none` and `wasm` that starts a host process and connects to it, on any platform."""

import socket
import subprocess
import sys
from contextlib import suppress

from grader.worker.protocol import frame, pack

from .backend import Unavailable
from .channel import Channel
from .launch import launch


class Host:
    """The other end is `host.run`."""

    def __init__(
        self, module: str, settings: tuple[object, ...], memory: int | None, *, site: bool = False
    ) -> None:
        ours, theirs = socket.socketpair()  # Windows can wait on a socket, but not on a pipe
        inherited = () if sys.platform == "win32" else (theirs.fileno(),)
        pipe = subprocess.PIPE
        self.process = launch(module, site=site, stdin=pipe, output=pipe, pass_fds=inherited)
        assert self.process.stdin and self.process.stdout
        self.lifeline = self.process.stdin
        self.channel = Channel(ours, self.process.pid, memory)
        try:
            with theirs, self.process.stdout as output, suppress(OSError):
                if sys.platform == "win32":
                    handle: bytes | int = theirs.share(self.process.pid)
                else:
                    handle = theirs.fileno()
                self.lifeline.write(frame(pack((handle, settings))))
                self.lifeline.flush()
                # It closes its output once it has the socket. Until then it may say why it cannot.
                if b"Traceback" in (complaint := output.read()):
                    raise Unavailable(complaint.decode(errors="replace").splitlines()[-1])
            self.channel.await_ready()
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        self.process.kill()
        self.channel.connection.close()
        with suppress(OSError):
            self.lifeline.close()
        self.process.wait()
