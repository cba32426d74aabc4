"""Files and folders, on a disk or in an archive alike. Nothing is opened until it is asked for."""

import os
import stat
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct

from grader.intake.names import readable

MB = 1 << 20
# A listing has ruled out links and pipes; these hold if the file was swapped since.
_GUARDS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Refusal(Exception):
    """One submission cannot be read. The message gives the file, the cause and the remedy."""


def too_large(path: str, limit: int) -> Refusal:
    return Refusal(f"{path} is over the limit of {limit / MB:g} MB. Only the code is needed.")


class File(Struct, frozen=True):
    path: str  # as the download names it, fit to print
    read: Callable[[int], bytes]  # given a limit in bytes; raises Refusal


class Folder(Struct, frozen=True):
    path: str
    entries: Callable[[], "Entries"]  # raises Refusal
    flaw: str = ""  # why no submission may hold this folder


class Barred(Struct, frozen=True):
    """A link, a device or the like: it has a name, and is never opened."""

    path: str
    cause: str

    def read(self, limit: int) -> bytes:
        raise Refusal(f"{self.path} {self.cause}")


Node = File | Folder | Barred
Entries = Mapping[str, Node]

LINK = "is a symbolic link, and links are never followed. The file itself is needed."
SPECIAL = "is not an ordinary file. The code is needed as a .py file."


def folder_of(entries: Entries, path: str = "") -> Folder:
    """A folder that exists nowhere, such as one student's files in a flat download."""
    flaws = (node.flaw for node in entries.values() if isinstance(node, Folder) and node.flaw)
    return Folder(path, lambda: entries, next(flaws, ""))


def combine(named: list[tuple[str, Node]]) -> Entries:
    """Entries by name. Where two share a name, neither is preferred."""
    entries: dict[str, Node] = {}
    for name, node in named:
        twice = name in entries
        entries[name] = Barred(node.path, "is there twice. Keep one.") if twice else node
    return entries


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def disk_folder(location: Path, exclude: Collection[Path] = (), path: str = "") -> Folder:
    """Excluded folders are left out of listings, so one that holds `location` has no effect."""
    excluded = frozenset(os.path.normcase(os.path.realpath(folder)) for folder in exclude)
    return Folder(path, partial(_entries, os.path.realpath(location), path, excluded))


def disk_file(location: Path) -> File | Barred:
    path = readable(location.name)
    if location.is_symlink():
        return Barred(path, LINK)
    if not location.is_file():
        return Barred(path, SPECIAL)
    return File(path, partial(_read, str(location), path))


def _entries(location: str, path: str, excluded: frozenset[str]) -> Entries:
    try:
        with os.scandir(location) as listing:
            return {
                entry.name: _node(entry, join(path, readable(entry.name)), excluded)
                for entry in listing
                if os.path.normcase(entry.path) not in excluded
            }
    except OSError as error:
        raise _unreadable(path or readable(location), error) from error


def _node(entry: os.DirEntry[str], path: str, excluded: frozenset[str]) -> Node:
    if entry.is_symlink():
        return Barred(path, LINK)
    if entry.is_dir():
        return Folder(path, partial(_entries, entry.path, path, excluded))
    if entry.is_file():
        return File(path, partial(_read, entry.path, path))
    return Barred(path, SPECIAL)


def _read(location: str, path: str, limit: int) -> bytes:
    try:
        with open(location, "rb", opener=lambda at, flags: os.open(at, flags | _GUARDS)) as file:
            status = os.fstat(file.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise Refusal(f"{path} {SPECIAL}")
            if status.st_size > limit:
                raise too_large(path, limit)
            return file.read(status.st_size)
    except OSError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: str, error: OSError) -> Refusal:
    return Refusal(f"{path} cannot be read ({error.strerror}). Check its permissions.")
