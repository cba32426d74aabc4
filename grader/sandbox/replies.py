"""Reads a worker's replies. They are hostile: anything unexpected is `garbled`."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.frame import Frame
from grader.intake.notebook import cell_of
from grader.text import did_you_mean, one_line

from .outcome import Crashed, Missing, Outcome, OverLimit
from .watch import Reason, Stopped

T = TypeVar("T")
MAX_FRAMES = 8
ADVICE = {
    "EOFError": "Nobody types while it is graded: use only what the task gives your code",
    "SystemExit": "A graded function must return its answer, not exit",
    "PermissionError": "Graded code cannot read files, start programs, or use sockets or asyncio",
}


class Crash(Struct):
    error: str
    message: str
    frames: list[tuple[str, int, str]]
    column: int | None
    cause: str


class Opened(Struct):
    skipped: list[tuple[str, int, str]]  # file, line and reason
    broken: list[Crash]  # the blocks that do not parse
    demos: frozenset[str]  # the places of the statements that were ended as demos
    is_silenced: bool


class _Missing(Struct):
    name: str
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


def to_failure(kind: str, payload: bytes, files: Mapping[str, str]) -> Outcome:
    """Of a call that gave no answer."""
    match kind:
        case "crashed":
            return crashed(decode(payload, Crash), files)
        case "out_of_steps":
            frames = _frames(decode(payload, Crash), files)
            return OverLimit(
                "steps", message="It never ends, or takes far too many steps.", frames=frames
            )
        case "missing":
            return _missing(decode(payload, _Missing))
        case "out_of_memory":
            raise Stopped("memory")
        case "too_large":
            raise Stopped("size")
    raise Stopped("garbled")


def crashed(crash: Crash, files: Mapping[str, str]) -> Crashed:
    message = one_line(crash.message)
    if advice := one_line(crash.cause) or ADVICE.get(crash.error):
        message = f"{message.rstrip('.')}. {advice}."
    return Crashed(one_line(crash.error, 60), message=message, frames=_frames(crash, files))


def stopped(reason: Reason, seconds: float, memory: int) -> Outcome:
    """The outcome of a call whose worker ended, or had to be ended."""
    message = {
        "time": f"It was stopped after {seconds:.2g} s of CPU time: it never ends, or is too slow.",
        "idle": "It was stopped while sleeping or waiting for something.",
        "memory": f"It was stopped at {memory >> 20} MB of memory.",
        "size": "Its answer is far too large for the maze.",
        "died": "Python itself exited or crashed while running it.",
        "garbled": "It interfered with the grader's connection.",
    }[reason]
    if reason == "died" or reason == "garbled":
        return Crashed("", message=message, ends_worker=True)
    return OverLimit(reason, message=message, ends_worker=True)


def _missing(missing: _Missing) -> Missing:
    name = one_line(missing.name, 60)
    near = did_you_mean(name, (one_line(each, 60) for each in missing.defined[:200]))
    advice = near.replace("Did you mean", "Should that be the name of")
    why = f" {one_line(missing.cause)}." if missing.cause else advice
    kind = "class" if name[:1].isupper() else "function"
    return Missing(message=f"There is no {kind} named {name}.{why}")


def _frames(crash: Crash, files: Mapping[str, str]) -> tuple[Frame, ...]:
    frames = (locate(files, *place, crash.column) for place in crash.frames[-MAX_FRAMES:])
    return tuple(frame for frame in frames if frame)


def locate(
    files: Mapping[str, str], path: str, line: int, function: str, column: int | None = None
) -> Frame | None:
    """The place that a worker names, if it exists. A syntax error's has the lines around it."""
    if path not in files or not 0 < line <= files[path].count("\n") + 1:
        return None
    lines = files[path].split("\n", line + 1)
    source = one_line(lines[line - 1].strip(), 120)
    cell, number = cell_of(files[path], line) or (None, line)
    frame = Frame(one_line(path), number, one_line(function, 60), source, cell)
    if function:
        return frame
    near = range(max(1, number - 2), number + 2)
    context = zip(near, lines[line - number + near[0] - 1 :])
    kept = [(n, text[:400]) for n, text in context if n == number or _is_worth_showing(text)]
    is_on_line = column is not None and 0 < column <= min(400, len(lines[line - 1]) + 1)
    return replace(frame, context=tuple(kept), column=column if is_on_line else None)


def _is_worth_showing(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("# %% cell")
