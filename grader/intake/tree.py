"""Files and folders, on a disk or in an archive alike. Nothing is opened until it is asked for."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from grader.intake.limits import Refusal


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
