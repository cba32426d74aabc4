"""Reads a worker's replies. They are hostile: anything unexpected is `garbled`."""

from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from grader.text import did_you_mean, one_line

from .outcome import Frame, Outcome
from .watch import Reason, Stopped

T = TypeVar("T")
MAX_FRAMES = 8


class Opened(Struct):
    passed_over: list[tuple[str, int, str]]
    slow: list[str]
    other_readings: frozenset[Literal["strict", "bare", "plain"]]


class _Crash(Struct):
    error: str
    frames: list[tuple[str, int, str]]
    cause: str


class _Missing(Struct):
    cause: str
    defined: list[str]


def split(line: bytes, serial: int) -> tuple[str, bytes]:
    """The kind and payload of a reply to the request with this serial number."""
    parts = line.split(b" ", 2)
    if len(parts) != 3 or parts[0] != b"%d" % serial:
        raise Stopped("garbled")
    return parts[1].decode(errors="replace"), parts[2]


def decode(payload: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(payload, type=shape)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise Stopped("garbled") from None


def to_outcome(kind: str, payload: bytes, function: str, files: dict[str, str]) -> Outcome:
    match kind:
        case "answered":
            return Outcome("answered", payload)
        case "crashed":
            return _crashed(decode(payload, _Crash), files)
        case "out_of_steps":
            frames = _frames(decode(payload, _Crash), files)
            return Outcome("over_limit", message="It never ends.", error="steps", frames=frames)
        case "missing":
            missing = decode(payload, _Missing)
            near = did_you_mean(function, (one_line(name, 60) for name in missing.defined[:200]))
            advice = near.replace("Did you mean", "Should that be the name of")
            why = f" {one_line(missing.cause)}." if missing.cause else advice
            return Outcome("missing", message=f"There is no function named {function}.{why}")
        case "out_of_memory":
            raise Stopped("memory")
        case "too_large":
            raise Stopped("size")
    raise Stopped("garbled")


def stopped(reason: Reason, seconds: float, memory: int) -> Outcome:
    """The outcome of a call whose worker ended, or had to be ended."""
    message = {
        "time": f"It was stopped after {seconds:g} s of CPU time: it never ends, or is too slow.",
        "idle": "It was stopped while sleeping or waiting for something.",
        "memory": f"It was stopped at {memory >> 20} MB of memory.",
        "size": "Its answer is far too large for the maze.",
        "died": "Python itself exited or crashed while running it.",
        "garbled": "It interfered with the grader's connection.",
    }[reason]
    is_crash = reason in ("died", "garbled")
    kind: Literal["crashed", "over_limit"] = "crashed" if is_crash else "over_limit"
    return Outcome(kind, message=message, error=reason, ends_worker=True)


def _crashed(crash: _Crash, files: dict[str, str]) -> Outcome:
    message = one_line(crash.error)
    error = message.partition(":")[0]
    advice = one_line(crash.cause) or _ADVICE.get(error)
    if advice:
        message = f"{message.rstrip('.')}. {advice}."
    frames = _frames(crash, files)
    return Outcome(
        "crashed", message=message, error=error, frames=frames, misses_name=bool(crash.cause)
    )


def _frames(crash: _Crash, files: dict[str, str]) -> tuple[Frame, ...]:
    frames = []
    for path, line, function in crash.frames[-MAX_FRAMES:]:
        if path in files and 0 < line <= files[path].count("\n") + 1:
            source = files[path].split("\n", line)[line - 1].strip()
            frames.append(
                Frame(one_line(path), line, one_line(function, 60), one_line(source, 120))
            )
    return tuple(frames)


_ADVICE = {
    "EOFError": "A graded function cannot ask for input: use its arguments",
    "SystemExit": "A graded function must return its answer, not exit",
    "PermissionError": "Graded code cannot use files, the network or other programs",
}
