"""The worker's process. It imitates the bans of the confined back ends, so that honest code gets
the same verdicts. It stops no one who tries."""

import errno
import os
import sys
from typing import Any, BinaryIO

from grader.worker.imports import limit_imports
from grader.worker.serve import serve
from grader.worker.surroundings import lift_c_recursion_limit

from .. import host

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
BANNED = {
    *("socket.__new__", "subprocess.Popen", "_winapi.CreateProcess", "os.startfile", "os.kill"),
    *("os.killpg", "os.fork", "os.forkpty", "os.exec", "os.spawn", "os.posix_spawn", "os.system"),
    *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.link", "os.symlink", "os.truncate"),
    *("os.chmod", "os.chown", "os.utime", "os.chdir"),
}


def main() -> None:
    host.run(_work)


def _work(requests: BinaryIO, replies: BinaryIO, memory: int, packages: Any) -> None:
    modules, paths, preload = packages
    limit_imports(modules, preload)
    lift_c_recursion_limit()
    if sys.platform == "linux":  # elsewhere the grader's watch is the only limit
        import resource

        from ..native.kernel import address_space

        memory += address_space()
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    _imitate_bans(tuple(map(os.path.normcase, [*sys.path, *paths])), set(modules.values()))
    serve(requests, replies)


def _imitate_bans(readable: tuple[str, ...], listable: set[str]) -> None:
    def may_read(path: object) -> bool:
        if not isinstance(path, str | bytes | os.PathLike):
            return True  # a descriptor that is open already
        full = os.path.normcase(os.path.abspath(os.fsdecode(path)))
        if not os.path.exists(full):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        return full.startswith(readable) or path in listable

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            is_banned = arguments[2] & WRITING or not may_read(arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            is_banned = not may_read(arguments[0] or ".")
        else:
            is_banned = event in BANNED
        if is_banned:
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))

    sys.addaudithook(audit)
