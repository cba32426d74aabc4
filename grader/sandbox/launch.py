"""Starts the Python processes that student code runs in. It imports little, so that the fork
server can be started before the rest of the grader has loaded."""

import os
import socket
import subprocess
import sys

PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
Server = tuple[subprocess.Popen[bytes], socket.socket]
_spare: list[Server] = []


def start_fork_server_early() -> None:
    """If nobody takes it, it exits with us."""
    if sys.platform == "linux" and not _spare:
        _spare.append(take_fork_server())


def take_fork_server() -> Server:
    """The server, still waiting for its settings, and the socket that controls it."""
    if _spare:
        return _spare.pop()
    ours, theirs = socket.socketpair()
    with theirs:
        return launch("grader.sandbox.native.server", stdin=theirs.fileno()), ours


def launch(
    module: str,
    *,
    site: bool = False,
    stdin: int,
    output: int = subprocess.DEVNULL,
    pass_fds: tuple[int, ...] = (),
) -> subprocess.Popen[bytes]:
    """Runs `module.main()` in a new Python. A fork of the grader would hold the answers."""
    environment = {
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MALLOC_ARENA_MAX": "1",  # an arena for each thread would use up the address space
        # Memory that one large maze frees is kept for the next, which saves page faults.
        "MALLOC_MMAP_THRESHOLD_": str(8 << 20),
        "MALLOC_TRIM_THRESHOLD_": str(32 << 20),
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }
    needed_to_start = (
        "SYSTEMROOT",
        "PROCESSOR_ARCHITECTURE",
        "LD_LIBRARY_PATH",
        "OPENBLAS_CORETYPE",
    )
    environment |= {name: os.environ[name] for name in needed_to_start if name in os.environ}
    folders = [os.path.dirname(PACKAGE), *(filter(os.path.isabs, sys.path) if site else ())]
    script = (
        f"import sys; standard = sys.path[:]; sys.path += {folders!r}; import {module} as m; "
        f"{'' if site else 'sys.path[:] = standard; '}m.main()"
    )
    # On Windows a venv's python.exe is only a launcher, and killing it would miss the real one.
    python = getattr(sys, "_base_executable", sys.executable)
    return subprocess.Popen(
        [python, "-S", "-s", "-P", "-c", script],
        env=environment,
        cwd=os.path.abspath(os.sep),
        stdout=output,
        stderr=subprocess.STDOUT,
        start_new_session=True,  # Ctrl-C must not look like a student's crash
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        stdin=stdin,
        pass_fds=pass_fds,
    )
