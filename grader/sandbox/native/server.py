"""The fork server. It never sees a source or an answer, so neither does a new worker."""

import gc
import marshal
import os
import resource
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from grader.worker.imports import limit_imports
from grader.worker.protocol import read_frames
from grader.worker.serve import serve
from grader.worker.surroundings import lift_c_recursion_limit

from . import START_WORKER, STOP_WORKER, kernel
from .readable import python_files

STACK = 128 << 20
CHANNEL = 3  # the worker's only descriptor, beside the three that lead nowhere


def main() -> None:
    control = socket.socket(fileno=0)
    with open(0, "rb", closefd=False) as file:
        memory, private, packages, program = marshal.loads(next(read_frames(file.read)))
    modules, paths, preload = packages
    try:
        readable = [*python_files(private), *paths]
        ruleset = kernel.make_ruleset(readable, [*sys.path, *modules.values()])
        kernel.drop_privileges()
    except OSError as error:
        control.sendall(f"Landlock is not available ({error})".encode())
        return
    limit_imports(modules, preload)
    lift_c_recursion_limit()
    gc.freeze()  # or a worker's first collection would copy every page
    control.sendall(b"ready")
    _obey(control, partial(_work, ruleset, program, memory + kernel.address_space()))


def _obey(control: socket.socket, work: Callable[[int, int], None]) -> None:
    """Until the grader hangs up, or dies. Each command is answered with a process id."""
    server, worker, twins = os.getpid(), 0, list[int]()
    try:
        while (message := socket.recv_fds(control, 1, 1))[0]:
            command, descriptors = message[:2]
            if command == STOP_WORKER:
                child, worker = _end(worker), 0
            elif (child := os.fork()) == 0:
                if command == START_WORKER:
                    work(server, descriptors[0])
                os.dup2(descriptors[0], control.fileno())  # the twin obeys another thread
                server, worker, twins = os.getpid(), 0, []
            elif command == START_WORKER:
                worker = child
            else:
                twins = [child, *(twin for twin in twins if not os.waitpid(twin, os.WNOHANG)[0])]
            for descriptor in descriptors:
                os.close(descriptor)
            if child or command == STOP_WORKER:
                control.sendall(b"%d" % child)
    finally:
        for child in (worker, *twins):
            _end(child)
        os._exit(0)


def _end(child: int) -> int:
    if child:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    return child


def _work(ruleset: int, program: bytes, memory: int, server: int, channel: int) -> NoReturn:
    try:
        try:
            kernel.die_with_parent()
            if os.getppid() != server:
                os._exit(1)
            kernel.restrict_files(ruleset)
            os.dup2(1, 0)
            channel = os.dup2(channel, CHANNEL)
            os.closerange(CHANNEL + 1, 1 << 16)
            _limit_resources(memory)
            kernel.restrict_system_calls(program)
        except OSError as error:
            os.write(channel, f"{error}\n".encode())
        else:
            serve(open(channel, "rb"), open(channel, "wb"))  # noqa: SIM115
    finally:
        os._exit(1)


def _limit_resources(memory: int) -> None:
    with suppress(ValueError):  # a lower hard limit only makes very deep recursion crash sooner
        resource.setrlimit(resource.RLIMIT_STACK, (STACK, STACK))
    for kind, most in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, 0),
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_NOFILE, 64),
    ):
        ceiling = resource.getrlimit(kind)[1]
        limit = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (limit, limit))
