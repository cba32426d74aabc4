"""The files that a worker may read: Python's own, and nothing that lies among them."""

import os
import sys
from collections.abc import Iterable, Iterator

PACKAGE_FOLDERS = ("site-packages", "dist-packages")


def python_files(private: Iterable[str]) -> Iterator[str]:
    """Call it in the fork server, whose `sys.path` is the standard library alone."""
    standard = [os.path.realpath(folder) for folder in sys.path]
    with open("/proc/self/maps") as maps:
        mapped = {line.split(maxsplit=5)[-1].strip() for line in maps if ".so" in line}
    libraries = {os.path.dirname(path) for path in mapped if path.startswith("/")}
    hidden = {*private, *(f"{folder}/{name}" for folder in standard for name in PACKAGE_FOLDERS)}
    for folder in standard:
        yield from _without(folder, hidden)
    for folder in libraries - set(standard):
        yield from _libraries(folder, hidden)
    yield "/etc/ld.so.cache"


def _without(path: str, hidden: set[str]) -> Iterator[str]:
    """Landlock cannot deny a part of what it allows, so a folder is allowed entry by entry."""
    if path in hidden or not os.path.exists(path):
        return
    if not any(each.startswith(path + "/") and os.path.exists(each) for each in hidden):
        yield path
        return
    for entry in os.scandir(path):
        if not entry.is_symlink():
            yield from _without(entry.path, hidden) if entry.is_dir() else [entry.path]


def _libraries(folder: str, hidden: set[str]) -> Iterator[str]:
    """Extension modules load shared libraries from where the interpreter's own came from."""
    names = os.listdir(folder)
    holds_more = any(name.startswith("python") for name in names)
    if holds_more or any(each.startswith(folder + "/") for each in hidden):
        yield from (f"{folder}/{name}" for name in names if ".so" in name)
    else:
        yield folder
