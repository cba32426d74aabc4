"""Sizes a worker's memory limit on Linux. Standard library only: the fork server imports this."""

from mmap import PAGESIZE


def address_space() -> int:
    """The bytes that this process has mapped already, which are not the student's to pay for."""
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[0]) * PAGESIZE
