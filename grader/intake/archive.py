"""A zip as a tree. Members are read in place; nothing is ever unpacked to a disk."""

import io
import re
import stat
import struct
import zipfile
import zlib
from collections import defaultdict
from functools import partial
from typing import BinaryIO

from grader.intake import tree
from grader.intake.names import UNDECODED, readable
from grader.intake.tree import MB, Barred, Entries, File, Folder, Node, Refusal, join

MAX_ARCHIVE_MEMBERS = 100_000  # listing them takes about a second
MAX_RATIO = 200  # of a member over 1 MB to its packed size; text packs about 5 to 1

# zipfile has no one exception for a damaged archive.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, OSError, ValueError, RuntimeError, OverflowError),
)
_MEMBER_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_STARTS_OUTSIDE = re.compile(r"/|[A-Za-z]:/|\.\.(/|$)")
_LEAVES = "is a path that leaves the archive. Zip the files again from their own folder."

_Member = tuple[str, zipfile.ZipInfo]  # its name from some folder down, and its record


def student_archive(data: bytes, path: str, encoding: str = "") -> Folder:
    # Counted in the raw bytes, since zipfile builds every record before it can be asked.
    if data.count(_MEMBER_SIGNATURE) > MAX_ARCHIVE_MEMBERS:
        raise Refusal(f"{path} holds over {MAX_ARCHIVE_MEMBERS:,} files. Only the code is needed.")
    return open_archive(io.BytesIO(data), path, path, encoding)


def open_archive(stream: BinaryIO, name: str, path: str = "", encoding: str = "") -> Folder:
    """The tree can be read for as long as the stream is open.

    `encoding` is that of the names for which the zip gives none.
    """
    try:
        archive = zipfile.ZipFile(stream)
    except _DAMAGE as error:
        raise Refusal(f"{name} is damaged or is not a zip. Zip or download it again.") from error
    return _folder(archive, path, [(_name(info, encoding), info) for info in archive.infolist()])


def _name(info: zipfile.ZipInfo, encoding: str) -> str:
    """A byte that does not decode is kept, as a disk keeps it, so that two names never merge."""
    name = info.orig_filename.partition("\0")[0]
    if not info.flag_bits & _UTF8_NAME:  # zipfile has then read the bytes as cp437
        name = name.encode("cp437").decode(encoding or "utf-8", "surrogateescape")
    # In Shift JIS, GBK and Big5, the second byte of a letter may be that of a backslash.
    name = re.sub(rf"(?<!{UNDECODED})\\", "/", name)
    return re.sub(r"(?<![^/])\./+|(?<=/)/+", "", name)


def _folder(archive: zipfile.ZipFile, path: str, members: list[_Member]) -> Folder:
    leaving = (name for name, _ in members if "/../" in f"/{name}/" or _STARTS_OUTSIDE.match(name))
    flaw = next((f"{join(path, readable(name))} {_LEAVES}" for name in leaving), "")
    return Folder(path, partial(_entries, archive, path, members), flaw)


def _entries(archive: zipfile.ZipFile, path: str, members: list[_Member]) -> Entries:
    named: list[tuple[str, Node]] = []
    folders: dict[str, list[_Member]] = defaultdict(list)
    for name, info in members:
        first, slash, rest = name.partition("/")
        if _STARTS_OUTSIDE.match(name):
            named.append((name, Barred(join(path, readable(name)), _LEAVES)))
        elif slash:
            folders[first].append((rest, info))
        elif name:
            named.append((name, _file(archive, join(path, readable(name)), info)))
    for name, inside in folders.items():
        named.append((name, _folder(archive, join(path, readable(name)), inside)))
    return tree.combine(named)


def _file(archive: zipfile.ZipFile, path: str, info: zipfile.ZipInfo) -> Node:
    if stat.S_ISLNK(info.external_attr >> 16):
        return Barred(path, tree.LINK)
    if info.flag_bits & _ENCRYPTED:
        return Barred(path, "is locked with a password. Zip it again without one.")
    # zipfile cannot bound what the other methods unpack to.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Barred(path, "is packed in an unusual way. Zip it again with Deflate, the default.")
    return File(path, partial(_read, archive, path, info))


def _read(archive: zipfile.ZipFile, path: str, info: zipfile.ZipInfo, limit: int) -> bytes:
    if info.file_size > limit:
        raise tree.too_large(path, limit)
    if info.file_size > max(MB, MAX_RATIO * info.compress_size):
        raise Refusal(
            f"{path} unpacks to over {MAX_RATIO} times its size. Only the code is needed."
        )
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)  # the extra byte has the checksum verified
    except _DAMAGE as error:
        raise Refusal(f"{path} is damaged in the archive. Zip or download it again.") from error
