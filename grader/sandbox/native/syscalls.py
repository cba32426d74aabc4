"""The system calls that a worker may make, compiled by libseccomp. Any other fails with EPERM."""

import errno
import os

from grader.cache import cached, grader_digest

from ..backend import Unavailable

ALLOWED = """
    read readv pread64 write writev sendto lseek close dup dup2 dup3 getdents64 getcwd
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    brk mmap munmap mremap mprotect madvise
    futex set_robust_list rseq sched_yield sched_getaffinity membarrier exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    select pselect6 poll ppoll
    getpid gettid getuid geteuid getgid getegid getrandom getrlimit uname
"""
CLONE_THREAD = 0x10000
# Not F_SETOWN or F_SETFL, with which a descriptor can be made to signal another process.
F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC = 1, 2, 3, 1030


def system_call_filter() -> bytes:
    return cached(f"seccomp-{os.uname().machine}-{grader_digest()[:16]}", _compile)


def _compile() -> bytes:
    try:
        import pyseccomp as seccomp
    except (ImportError, RuntimeError, OSError) as error:
        raise Unavailable(f"libseccomp is missing ({error})") from None
    from tempfile import TemporaryFile

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: object, action: int = seccomp.ALLOW) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:  # known to this libseccomp
            rules.add_rule(action, name, *conditions)

    for name in ALLOWED.split():
        allow(name)
    writing = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC
    allow("open", seccomp.Arg(1, seccomp.MASKED_EQ, writing, 0))
    allow("openat", seccomp.Arg(2, seccomp.MASKED_EQ, writing, 0))
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    for command in (F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow("clone3", action=seccomp.ERRNO(errno.ENOSYS))  # so that libc falls back to clone
    allow("ioctl", action=seccomp.ERRNO(errno.ENOTTY))
    with TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
