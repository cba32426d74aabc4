"""Runs inside a host process of `none` or `wasm`. Standard library only."""

import marshal
import os
import socket
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO

from grader.worker.protocol import read_frames

STACK = 128 << 20  # a thread's can be set on every platform; the main one's cannot


def run(work: Callable[..., None]) -> None:
    """Calls `work(requests, replies, *settings)`, and exits when it ends or the grader dies."""
    lifeline = open(os.dup(0), "rb")  # noqa: SIM115
    handle, settings = marshal.loads(next(read_frames(lifeline.read)))
    if sys.platform == "win32":
        connection = socket.fromshare(handle)
    else:
        connection = socket.socket(fileno=handle)
    if sys.platform == "linux":  # this works even while one long C call holds the interpreter
        from .native.kernel import die_with_parent

        die_with_parent()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    requests: BinaryIO = connection.makefile("rb")
    replies: BinaryIO = connection.makefile("wb")

    def work_and_exit() -> None:
        try:
            work(requests, replies, *settings)
        except Exception as error:  # in place of "ready"
            connection.sendall(f"{type(error).__name__}: {' '.join(str(error).split())}\n".encode())
        finally:
            os._exit(1)

    threading.stack_size(STACK)
    threading.Thread(target=work_and_exit).start()
    lifeline.read()
    os._exit(1)
