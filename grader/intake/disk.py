"""A folder on a disk as a tree, without following links."""

import os
import stat
from collections.abc import Collection
from functools import partial
from pathlib import Path

from grader.intake.limits import Refusal, too_large
from grader.intake.names import readable
from grader.intake.tree import LINK, SPECIAL, Barred, Entries, File, Folder, Node, join

# The listing has ruled out links and pipes; these hold if the file was swapped since.
_GUARDS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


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
