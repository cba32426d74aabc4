"""Files that can be made again, kept in the user's cache under a hash of their sources."""

import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

PACKAGE = Path(__file__).resolve().parent


def digest(parts: Iterable[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode(errors="backslashreplace")
        total.update(len(data).to_bytes(8) + data)
    return total.hexdigest()


def digest_folders(folders: Iterable[Path], without: Collection[str] = ()) -> str:
    """Of the names and contents of their files, wherever the folders are."""
    files = {}
    for top in folders:
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = set(subfolders) - {"__pycache__", *without}
            prefix = top.name + folder[len(str(top)) :].replace(os.sep, "/")
            for name in set(names).difference(without):
                if not name.startswith(".") and os.path.isfile(path := os.path.join(folder, name)):
                    with open(path, "rb", buffering=0) as file:
                        files[f"{prefix}/{name}"] = file.read()
    return digest(part for entry in sorted(files.items()) for part in entry)


@cache
def grader_digest() -> str:
    """Changes with any edit of the grader, which a version number would not."""
    return digest_folders([PACKAGE], without=["builtin"])


@cache
def cache_folder() -> Path:
    if chosen := os.environ.get("MAZEGRADE_CACHE"):
        return Path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("mazegrade", appauthor=False)


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """A cache that cannot be used only costs time. The first line is a hash of the rest."""
    path = cache_folder() / name
    with suppress(OSError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == digest([content]).encode():
            return content
    content = make()
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, digest([content]).encode() + b"\n" + content)
    return content


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A reader sees the old file or the new one, even if this process is killed."""
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    mode = 0o600 if private else 0o666
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        os.replace(partial, path)
    except BaseException as error:
        partial.unlink(missing_ok=True)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise


def write_atomically(path: Path, content: bytes, *, private: bool = False) -> None:
    with replacing(path, private=private) as file:
        file.write(content)
