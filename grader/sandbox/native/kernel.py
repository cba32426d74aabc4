"""The Linux calls that confine a process. Standard library only: the fork server imports this."""

import ctypes
import os
import signal
import stat
from collections.abc import Iterable
from mmap import PAGESIZE
from struct import pack

_libc = ctypes.CDLL(None, use_errno=True)

# Landlock's numbers are the same on every architecture.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
READ_FILE, READ_DIR = 1 << 2, 1 << 3
FILE_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # later ones know 16
SET_PDEATHSIG, SET_SECCOMP, SET_NO_NEW_PRIVS = 1, 22, 38


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def make_ruleset(readable: Iterable[str], listable: Iterable[str]) -> int:
    """A Landlock ruleset that denies every use of files but these."""
    abi = _call("syscall", CREATE_RULESET, None, 0, 1)
    every_right = (1 << FILE_RIGHTS_BY_ABI.get(abi, 16)) - 1
    ruleset = _call("syscall", CREATE_RULESET, pack("=Q", every_right), 8, 0)
    for paths, rights in ((readable, READ_FILE | READ_DIR), (listable, READ_DIR)):
        for path in paths:
            try:
                handle = os.open(path, os.O_PATH)
            except OSError:  # a dangling link, say: there is nothing to allow
                continue
            allowed = rights if stat.S_ISDIR(os.fstat(handle).st_mode) else READ_FILE
            _call("syscall", ADD_RULE, ruleset, 1, pack("=Qi", allowed, handle), 0)
            os.close(handle)
    return ruleset


def drop_privileges() -> None:
    """Root keeps its user id, since Python may live in its home, but loses every capability."""
    version_3, this_process = 0x20080522, 0
    _call("capset", pack("=Ii", version_3, this_process), bytes(24))
    _call("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def die_with_parent() -> None:
    _call("prctl", SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def restrict_files(ruleset: int) -> None:
    _call("syscall", RESTRICT_SELF, ruleset, 0)


def restrict_system_calls(program: bytes) -> None:
    filter_mode = 2
    pointer = ctypes.byref(_Program(len(program) // 8, program))
    _call("prctl", SET_SECCOMP, filter_mode, pointer, 0, 0)


def address_space() -> int:
    """The bytes that this process has mapped already, which are not the student's to pay for."""
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[0]) * PAGESIZE


def _call(name: str, *arguments: object) -> int:
    widened = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(_libc, name)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), f"{name} {arguments[0]}")
    return result
