"""How the grader and a worker talk.

A request is a length, then a marshalled tuple: (serial, verb, *arguments). Only the grader writes
marshal. A reply is one line, "SERIAL KIND JSON", and can never mean a time or a verdict. A request
for several calls gets a reply to each, with serial numbers that count up.
"""

import marshal
from collections.abc import Callable, Iterator

READY = b"0 ready null"
NEW_WORKER = b"new "  # for the wasm host; no marshalled request starts so
LENGTH_BYTES = 4
MARSHAL_VERSION = 2  # read by every Python, since the wasm worker has a Python of its own


def pack(value: object) -> bytes:
    return marshal.dumps(value, MARSHAL_VERSION)  # type: ignore[arg-type]


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(LENGTH_BYTES) + payload


def read_frames(read: Callable[[int], bytes]) -> Iterator[bytes]:
    while length := read(LENGTH_BYTES):
        yield read(int.from_bytes(length))


def answer_limit(cells: int) -> int:
    """The most bytes that an answer may take: room for every cell twice over, and then some."""
    return 100_000 + 32 * cells
